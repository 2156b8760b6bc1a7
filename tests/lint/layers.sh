#!/bin/bash
# A folder of sim/ may include only itself and those before it in this list.
set -euo pipefail
cd "$(dirname "$0")/../../sim"

folders=(base pins scene trace device judge report convert bridges cli share)
status=0
for i in "${!folders[@]}"; do
    for later in "${folders[@]:i+1}"; do
        if grep -rnE "^#include \"(\.\./)*$later/" "${folders[i]}"; then
            echo "sim/${folders[i]} must not include sim/$later"
            status=1
        fi
    done
done
for folder in */; do
    [[ " ${folders[*]} " = *" ${folder%/} "* ]] || { echo "sim/$folder has no layer"; status=1; }
done
exit $status
