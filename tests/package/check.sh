#!/usr/bin/env bash
# check.sh BUILD: makes the .deb, unpacks it somewhere else, and uses it as its users would.
set -euo pipefail
project=$(readlink -f "$(dirname "$0")/../..")
build=$(readlink -f "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cpack --config "$build/CPackConfig.cmake" -B . >cpack.log 2>&1 || { cat cpack.log && exit 1; }
dpkg-deb --extract moter_*.deb root
prefix=$scratch/root/usr
libraries=$(dirname "$(find "$prefix" -name libmoter.a)")
scene=$prefix/share/moter/MoTer3D.MESH3DANIMX
docs=$prefix/share/doc/moter
export PATH=$prefix/bin:$PATH PKG_CONFIG_PATH=$libraries/pkgconfig

expect() {
    [[ $1 == "$2" ]] || { printf 'expected "%s", but found "%s"\n' "$2" "$1" && return 1; }
}

# Runs a program in a window until MoTer's orange shows on the screen, and then presses Esc.
shows_moter_and_quits() {
    LD_LIBRARY_PATH=$libraries xvfb-run -a -s "-screen 0 960x720x24 -fbdir $scratch" \
        timeout 60 bash "$project/tests/package/watch.sh" "$scratch/Xvfb_screen0" "$@"
}

test_the_package_can_be_installed_and_has_the_programs_version() {
    apt-get install --simulate --no-install-recommends -qq ./moter_*.deb >/dev/null
    expect "$(moter --version)" "moter $(dpkg-deb --field moter_*.deb Version)"
}

# The clone is not optimised, only to save time.
test_the_package_and_a_build_of_a_clone_draw_the_same_scene() {
    git clone -q "$project" "a clone"
    cmake -S "a clone" -B "a clone/build" -DCMAKE_C_FLAGS_RELEASE=-O0 >/dev/null
    cmake --build "a clone/build" --parallel "$(nproc)" --target moter_program >/dev/null
    mv "a clone/build/moter" cloned
    rm -rf "a clone"
    ./cloned render --size 320x180 -o cloned.png
    moter render --size 320x180 -o packaged.png
    cmp cloned.png packaged.png
    (($(stat -c %s packaged.png) > 10000)) # a blank picture takes a few hundred bytes
}

test_the_thumbnailer_draws_a_square() {
    local command
    command=$(sed -n 's/^Exec=//p' "$prefix/share/thumbnailers/moter.thumbnailer")
    command=${command/\%i/$scene} command=${command/\%o/thumbnail.png}
    ${command//%s/128}
    expect "$(file -b thumbnail.png | cut -d, -f1-3)" "PNG image data, 128 x 128, 8-bit/color RGBA"
}

test_the_manuals_program_links_shared_and_static_through_pkg_config() {
    local flags
    awk '/^```/ { inside = /c$/; next } inside' "$docs/library.md" >play.c
    read -ra flags < <(pkg-config --cflags --libs moter_gl glfw3 gl)
    cc -Wall -Wextra -Werror play.c -o play "${flags[@]}"
    shows_moter_and_quits ./play "$scene" rotor

    # A host's own names may be the same as moter's inner ones.
    echo 'int stbi_load_from_memory, gladLoadGL, glad_glClear, arena_free;' >host.c
    read -ra flags < <(pkg-config --static --cflags --libs moter_gl | sed -E 's/-l(moter\w*)/-l:lib\1.a/g')
    cc play.c host.c -o play "${flags[@]}" -lglfw -lGL
    expect "$(readelf -d play | grep libmoter)" ""
    shows_moter_and_quits ./play "$scene" rotor
}

test_the_game_links_static_and_shared_through_find_package() {
    cp -r "$docs/example" static
    sed -i 's/moter::moter_gl/&_static/' static/CMakeLists.txt
    for example in static "$docs/example"; do
        rm -rf game
        cmake -S "$example" -B game -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
        cmake --build game >/dev/null
    done
    [[ $(shows_moter_and_quits game/game "$scene") == "best: "* ]]
}

test_only_moter_symbols_are_exported_and_each_by_one_library() {
    local static shared
    static=$(nm --extern-only --defined-only -j "$libraries"/libmoter*.a | grep -v -e : -e '^$' | sort)
    shared=$(nm --dynamic --defined-only -j "$libraries"/libmoter*.so | grep -v -e : -e '^$' | sort)
    expect "$static" "$shared"
    expect "$shared" "$(cat "$prefix"/include/moter/*.h | tr '\n' ' ' |
        grep -oP 'MOTER_API [^;(#]*\b\Kmoter_\w+(?=\()' | sort)"
}

test_the_program_loads_its_large_libraries_only_when_it_needs_them() {
    expect "$(ldd "$prefix/bin/moter" | grep -E 'glfw|openal|sndfile|libzip|meshopt')" ""
}

test_the_library_without_gl_needs_no_gl_window_or_sound() {
    expect "$(ldd "$libraries/libmoter.so" | grep -E 'GL|glfw|X11|openal')" ""
}

test_each_header_compiles_alone_as_c_and_cpp() {
    local header flags=(-Wall -Wextra -Wpedantic -Werror -fsyntax-only)
    for header in "$prefix"/include/moter/*.h; do
        echo "#include \"$header\"" >alone.c
        for year in 11 23; do
            cc "-std=c$year" "${flags[@]}" alone.c
            c++ "-std=c++$year" "${flags[@]}" -x c++ alone.c
        done
    done
}

complete_words() {
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
    _moter moter
}

test_the_manual_and_completion_know_every_option() {
    local command option manual
    manual=$(zcat "$prefix/share/man/man1/moter.1.gz" | tr -d '\134')
    # shellcheck source=/dev/null
    source "$prefix/share/bash-completion/completions/moter"
    for command in view render info convert bench; do
        complete_words moter "$command" -
        grep -qx -- --clip < <(printf '%s\n' "${COMPREPLY[@]}")
        for option in "${COMPREPLY[@]:1}"; do
            [[ $manual == *"fB${option}fR"* ]] || expect "" "$option in the manual"
        done
    done
    complete_words moter conv
    expect "${COMPREPLY[*]}" convert
}

test_the_desktop_files_are_valid() {
    desktop-file-validate "$prefix/share/applications/moter.desktop"
    XDG_DATA_DIRS=$prefix/share update-mime-database "$prefix/share/mime"
    grep -qF 'model/x-md2:*.md2' "$prefix/share/mime/globs2"
}

test_the_notices_travel_with_the_font_and_the_palette() {
    grep -q Bitstream "$docs/notices/fonts-dejavu-core"
    grep -q LibreQuake "$docs/notices/LibreQuake.txt"
}

# Each runs as a plain command, because inside an `if` bash would ignore `set -e`.
passed=0 failed=0
for test in $(compgen -A function test_); do
    set +e
    (set -e; "$test")
    status=$?
    set -e
    if ((status == 0)); then
        echo "ok      ${test#test_}" && passed=$((passed + 1))
    else
        echo "FAILED  ${test#test_}" && failed=$((failed + 1))
    fi
done
echo "package: $passed passed, $failed failed"
((failed == 0))
