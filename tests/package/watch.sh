#!/usr/bin/env bash
# watch.sh SCREEN PROGRAM...: runs the program until Xvfb's SCREEN file shows orange, then sends Esc.
set -euo pipefail
screen=$1
"${@:2}" &
program=$!

orange_pixels() { od -An -v -tu1 -w4 "$screen" | awk '$3 > 160 && $1 < 80 { n++ } END { print n + 0 }'; }

until (($(orange_pixels) > 2000)); do
    kill -0 "$program"
done
xdotool mousemove 400 300 keydown Escape
wait "$program"
