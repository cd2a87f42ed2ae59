#!/usr/bin/env bash
# Times moter beside its peers in one run, and prints a Markdown table. Use a quiet machine.
#   tests/peers/compare.sh [SMALL_MODEL]
# SMALL_MODEL is for the comparisons with f3d and Assimp, such as Fox.glb from Khronos's glTF samples.
# Needs: g++ libgl-dev libirrlicht-dev xvfb f3d assimp-utils assimp-testmodels jq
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

# row WORK OUR_MS PEER PEER_MS GOAL
row() {
    awk -v work="$1" -v ours="$2" -v peer="$3" -v theirs="$4" -v goal="$5" 'BEGIN {
        printf "| %s | %.1f | %s | %.1f | %.1fx | %gx%s |\n", work, ours, peer, theirs,
            theirs / ours, goal, (theirs / ours >= goal ? "" : ", missed") }'
}

step "building"
(cd "$root" && cmake --preset default >&2)
cmake --build "$root/build" --target moter_program write_mesh immediate_mode >&2
cd "$work"
g++ -O2 "$root/tests/peers/irrlicht_crowd.cpp" -o irrlicht_crowd -lIrrlicht -lGL
"$root/build/write_mesh" 1000000 >mesh.MESH3DANIMX
sync mesh.MESH3DANIMX

step "a million triangles"
"$root/build/immediate_mode" mesh.MESH3DANIMX 15 peer.ppm >peer.txt
read -r fscanf_ms tutorial_ms <peer.txt
"$moter" bench mesh.MESH3DANIMX --method cpu,gpu,gpu-lod,strips,quad --json >mesh.json

declare -A irrlicht_ms
for count in 100 1024; do
    step "$count characters"
    irrlicht_ms[$count]=$(./irrlicht_crowd "$character".{md2,bmp} stand "$count" peer.ppm | tail -n 1)
    "$moter" bench "$character.md2" --clip stand --instances "$count" --method gpu,gpu-lod \
        --json >"crowd$count.json"
done

step "whole processes"
info_ms=$(process_ms "$moter" info mesh.MESH3DANIMX)
render_ms=$(process_ms "$moter" render mesh.MESH3DANIMX -o mesh.png)
still_ms=$(process_ms "$moter" render "$small" --size 512x512 -o still.png)
f3d_ms=$(process_ms f3d "$small" --resolution=512,512 --output=f3d.png)

step "conversions"
declare -A convert_ms assimp_ms
conversions=("$character.md2:glb" "$character.md2:md3" "$small:md3" "$small:md2")
for job in "${conversions[@]}"; do
    convert_ms[$job]=$(process_ms "$moter" convert "${job%:*}" "out/ours.${job##*:}")
    assimp_ms[$job]=$(process_ms assimp export "${job%:*}" out/theirs.glb)
done

step "folders"
for number in {0..999}; do
    mkdir -p "game/$((number / 100))/$number"
    ln -s "$character".{md2,bmp} "game/$((number / 100))/$number"
done
folder_ms=$(process_ms "$moter" info game)
thumbnails_ms=$(process_ms "$moter" render game/0 -o out/)

megabytes=$(($(wc -c <mesh.MESH3DANIMX) / 1000000))
echo "$(jq -r .renderer mesh.json), $(nproc) cores"
echo
echo "| Work | moter, ms | Peer | Peer, ms | Ratio | Goal |"
echo "|---|--:|---|--:|--:|--:|"
row "1M triangles, exact" "$(frame_ms mesh.json gpu)" "the tutorial's method" "$tutorial_ms" 2.5
row "1,024 characters, exact" "$(frame_ms crowd1024.json gpu)" Irrlicht "${irrlicht_ms[1024]}" 2
row "Background" "$(frame_ms mesh.json quad)" "300 strips" "$(frame_ms mesh.json strips)" 2.5
row "1M triangles, levels" "$(frame_ms mesh.json gpu-lod)" "the tutorial's method" "$tutorial_ms" 15
row "1M triangles, levels" "$(frame_ms mesh.json gpu-lod)" "CPU blend" "$(frame_ms mesh.json cpu)" 8
row "100 characters, levels" "$(frame_ms crowd100.json gpu-lod)" Irrlicht "${irrlicht_ms[100]}" 2
row "1,024 characters, levels" "$(frame_ms crowd1024.json gpu-lod)" Irrlicht "${irrlicht_ms[1024]}" 6
row "info, $megabytes MB file" "$info_ms" "the fscanf loader" "$fscanf_ms" 10
row "render, $megabytes MB file" "$render_ms" "the fscanf loader" "$fscanf_ms" 3
row "render, ${small##*/} at 512x512" "$still_ms" f3d "$f3d_ms" 3
for job in "${conversions[@]}"; do
    name=${job##*/}
    row "convert, ${name/:/ to }" "${convert_ms[$job]}" "assimp export" "${assimp_ms[$job]}" 1
done
echo
awk -v info="$folder_ms" -v thumbnails="$thumbnails_ms" 'BEGIN {
    printf "info reads 1,000 characters in %.2f s; render draws %d thumbnails a second.\n",
        info / 1000, 100000 / thumbnails }'
