#!/usr/bin/env bash
# check.sh BUILD: makes the .deb, unpacks it somewhere else, and uses it as its users would.
set -euo pipefail
build=$(readlink -f "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cpack --config "$build/CPackConfig.cmake" -B . >cpack.log 2>&1 || { cat cpack.log && exit 1; }
dpkg-deb --extract moter_*.deb root
prefix=$scratch/root/usr
libraries=$(dirname "$(find "$prefix" -name libmoter.a)")
export PATH=$prefix/bin:$PATH PKG_CONFIG_PATH=$libraries/pkgconfig

expect() {
    [[ $1 == "$2" ]] || { printf 'expected "%s", but found "%s"\n' "$2" "$1" && return 1; }
}

test_the_package_can_be_installed_and_has_the_programs_version() {
    apt-get install --simulate --no-install-recommends -qq ./moter_*.deb >/dev/null
    expect "$(moter --version)" "moter $(dpkg-deb --field moter_*.deb Version)"
}

test_only_moter_symbols_are_exported_and_each_by_one_library() {
    local static shared
    static=$(nm --extern-only --defined-only -j "$libraries"/libmoter*.a | grep -v -e : -e '^$' | sort)
    shared=$(nm --dynamic --defined-only -j "$libraries"/libmoter*.so | grep -v -e : -e '^$' | sort)
    expect "$static" "$shared"
    expect "$shared" "$(cat "$prefix"/include/moter/*.h | tr '\n' ' ' |
        grep -oP 'MOTER_API [^;(#]*\b\Kmoter_\w+(?=\()' | sort)"
}

test_the_library_without_gl_needs_no_gl_window_or_sound() {
    expect "$(ldd "$libraries/libmoter.so" | grep -E 'GL|glfw|X11|openal')" ""
}

test_each_header_compiles_alone_as_c_and_cpp() {
    local header flags=(-Wall -Wextra -Wpedantic -Werror -fsyntax-only)
    for header in "$prefix"/include/moter/*.h; do
        echo "#include \"$header\"" >alone.c
        cc -std=c11 "${flags[@]}" alone.c
        c++ -std=c++11 "${flags[@]}" -x c++ alone.c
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
    grep -q Bitstream "$prefix/share/doc/moter/notices/fonts-dejavu-core"
    grep -q LibreQuake "$prefix/share/doc/moter/notices/LibreQuake.txt"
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
