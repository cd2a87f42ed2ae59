#!/usr/bin/env bash
# Times moter beside its peers, five rounds in turn, and prints a Markdown table. Use a quiet machine.
#   tests/peers/compare.sh [SMALL_MODEL]
# SMALL_MODEL is for the comparisons with f3d and Assimp, such as Fox.glb from Khronos's glTF samples.
# Needs g++, and: libgl-dev libirrlicht-dev xvfb f3d assimp-utils assimp-testmodels jq
set -euo pipefail
export LC_ALL=C
if [[ ! ${COMPARE_HAS_SCREEN-} ]]; then # Irrlicht and f3d need one
    COMPARE_HAS_SCREEN=1 exec xvfb-run -a -s '-screen 0 1280x720x24' "$0" "$@"
fi
root=$(cd "$(dirname "$0")/../.." && pwd)
samples=/usr/share/assimp/models
small=$(realpath "${1:-$samples/glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb}")
character=$samples/MD2/sydney
moter=$root/build/moter
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

step() { echo "compare: $*" >&2; }
median() { sort -g | awk '{ sorted[NR] = $1 } END { print sorted[int(NR / 2) + 1] }'; }

# Milliseconds for the whole process: the median of five runs, after one that warms the caches.
process_ms() {
    local run began
    for run in 0 1 2 3 4 5; do
        rm -rf out && mkdir out
        began=$EPOCHREALTIME
        "$@" >process.log 2>&1 || { cat process.log >&2 && return 1; }
        ((run == 0)) || awk "BEGIN { print ($EPOCHREALTIME - $began) * 1000 }"
    done | median
}

# frame_ms FILE METHOD
frame_ms() { jq --arg name "$2" '(.results + .background)[] | select(.method == $name).median_ms' "$1"; }

# row WORK OUR_MS PEER PEER_MS GOAL: keeps one round's result, in a file for each row.
row() {
    rows=$((rows + 1))
    printf '%s|%s|%s|%s|%s|%s\n' "$(awk "BEGIN { print $4 / $2 }")" "$@" >>"row$((100 + rows))"
}

# Each row shows its round of the middle ratio.
print_table() {
    local file
    echo "| Work | moter, ms | Peer | Peer, ms | Ratio | All rounds | Goal |"
    echo "|---|--:|---|--:|--:|--:|--:|"
    for file in row1*; do
        sort -g "$file" | awk -F'|' '{ ratios[NR] = $1; rounds[NR] = $0 } END {
            $0 = rounds[int(NR / 2) + 1]
            printf "| %s | %.1f | %s | %.1f | **%.1fx** | %.1f-%.1f | %gx%s |\n", $2, $3, $4, $5, $1,
                ratios[1], ratios[NR], $6, ($1 >= $6 ? "" : ", missed") }'
    done
}

step "building"
(cd "$root" && cmake --preset default >&2)
cmake --build "$root/build" --target moter_program write_mesh immediate_mode >&2
cd "$work"
g++ -std=c++23 -O2 "$root/tests/peers/irrlicht_crowd.cpp" -o irrlicht_crowd -lIrrlicht -lGL
"$root/build/write_mesh" 1000000 >mesh.MESH3DANIMX
sync mesh.MESH3DANIMX

for number in {0..999}; do
    mkdir -p "game/$((number / 100))/$number"
    ln -s "$character".{md2,bmp} "game/$((number / 100))/$number"
done

time_large_mesh() {
    local fscanf_ms tutorial_ms megabytes=$(($(wc -c <mesh.MESH3DANIMX) / 1000000))
    "$root/build/immediate_mode" mesh.MESH3DANIMX 15 peer.ppm >peer.txt
    read -r fscanf_ms tutorial_ms <peer.txt
    "$moter" bench mesh.MESH3DANIMX --method gpu,cpu,gpu-lod,strips,quad --json >mesh.json 2>bench.log
    row "1M triangles, exact" "$(frame_ms mesh.json gpu)" "the tutorial's method" "$tutorial_ms" 2.5
    row "1M triangles, levels" "$(frame_ms mesh.json gpu-lod)" "the tutorial's method" "$tutorial_ms" 15
    row "1M triangles, levels" "$(frame_ms mesh.json gpu-lod)" "a CPU blend" "$(frame_ms mesh.json cpu)" 8
    row "Background" "$(frame_ms mesh.json quad)" "300 strips" "$(frame_ms mesh.json strips)" 2.5
    row "info, $megabytes MB file" "$(process_ms "$moter" info mesh.MESH3DANIMX)" \
        "the fscanf loader" "$fscanf_ms" 10
    row "render, $megabytes MB file" "$(process_ms "$moter" render mesh.MESH3DANIMX -o out/a.png)" \
        "the fscanf loader" "$fscanf_ms" 3
}

# time_crowd COUNT METHOD LABEL GOAL
time_crowd() {
    "$moter" bench "$character.md2" --clip stand --instances "$1" --method "$2" --json >crowd.json
    row "$1 characters, $3" "$(frame_ms crowd.json "$2")" Irrlicht \
        "$(./irrlicht_crowd "$character".{md2,bmp} stand "$1" peer.ppm | tail -n 1)" "$4"
}

# time_conversion MODEL EXTENSION
time_conversion() {
    row "convert, ${1##*/} to $2" "$(process_ms "$moter" convert "$1" "out/a.$2")" \
        "assimp export" "$(process_ms assimp export "$1" out/a.glb)" 1
}

for round in 1 2 3 4 5; do
    step "round $round"
    rows=0
    time_large_mesh
    time_crowd 1024 gpu exact 2
    time_crowd 1024 gpu-lod levels 6
    time_crowd 100 gpu-lod levels 2
    row "render, ${small##*/} at 512x512" "$(process_ms "$moter" render "$small" --size 512x512 -o out/a.png)" \
        f3d "$(process_ms f3d "$small" --resolution=512,512 --output=out/a.png)" 3
    time_conversion "$character.md2" glb
    time_conversion "$character.md2" md3
    time_conversion "$small" md3
    time_conversion "$small" md2
done

echo "$(jq -r .renderer mesh.json), $(nproc) cores"
echo
print_table
echo
awk -v info="$(process_ms "$moter" info game)" -v thumbnails="$(process_ms "$moter" render game/0 -o out/)" \
    'BEGIN { printf "info reads 1,000 characters in %.2f s, and render draws %d thumbnails a second.\n",
        info / 1000, 100000 / thumbnails }'
