#!/bin/bash
# Stands in for sbatch: runs a copy of the script at once, for each task but those in $LOST.
set -euo pipefail
tasks=1 status=0 waiting=false
while [[ $1 == -* ]]; do
    echo "$1" >>sbatch-options
    case $1 in
    --array=1-*) tasks=${1#*=1-} ;;
    --output=*) log=${1#*=} ;;
    --wait) waiting=true ;;
    esac
    shift
done
cp "$1" spooled
shift
for ((task = 1; task <= tasks; task++)); do
    if [[ $1 == --as-shard && ${LOST-} == *$task* ]]; then continue; fi
    file=${log//%a/$task}
    SLURM_ARRAY_TASK_ID=$task ./spooled "$@" >"${file//%%/%}" 2>&1 || status=$?
done
echo "41;cluster"
if $waiting; then exit "$status"; fi
