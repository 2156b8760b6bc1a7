#!/bin/bash
# Runs `dotclock cosim` as a Slurm job array, followed by a job that merges the shards.
# Slurm runs copies of this same script as those jobs.
set -euo pipefail

usage() {
    cat <<'END'
Usage: slurm.sh [OPTION...] SHARDS DIR [COSIM-ARGUMENT...]

Submits SHARDS jobs of `dotclock cosim`, and one that merges them into DIR/report.html,
report.json and junit.xml. Submitted again, it runs only what is left.

  --wait             Wait for the merge, print its report and exit with its status
  --cover[=PERCENT]  Measure coverage too, and require that much
  --NAME=VALUE       Any other option goes to sbatch, such as --time=30 or --cpus-per-task=8
END
}

refuse() {
    echo "slurm.sh: $*" >&2
    exit 2
}

# Deals the arguments of cosim to `cosim`, `cover` and `merge`, as far as each takes them.
sort_arguments() {
    cosim=() cover=() merge=()
    local words
    while (($#)); do
        words=("$1")
        case $1 in
        --) words=("$@") ;;
        --dut | --jobs | -j | --variant | --seeds | --features | --frames | --level | --waivers | --baseline | --check)
            (($# > 1)) || refuse "$1 needs a value"
            words+=("$2")
            ;;
        esac
        shift ${#words[@]}
        case ${words[0]%%=*} in
        -o | --output | --html | --json | --junit | --shard) refuse "${words[0]} is set by this script" ;;
        --waivers | --baseline | --verbose | -v) merge+=("${words[@]}") ;;
        --dut | --jobs | -j | --variant | --strict | --fail-fast | --resume | --check) cosim+=("${words[@]}") ;;
        *) cosim+=("${words[@]}") cover+=("${words[@]}") ;;
        esac
    done
}

shard_folder() {
    printf '%s' "$folder/shard-$1-of-$shards"
}

run_shard() {
    local part=$SLURM_ARRAY_TASK_ID/$shards own status=0
    own=$(shard_folder "$SLURM_ARRAY_TASK_ID")
    "$dotclock" cosim --shard "$part" -o "$own" --resume "${cosim[@]}" || status=$?
    if [ "$coverage" != off ]; then
        "$dotclock" cover --shard "$part" --json "$own/coverage.json" "${cover[@]}"
    fi
    exit "$status"
}

# A job that never got going leaves the files of an earlier submission, which must not count.
run_merge() {
    local i file fresh=()
    for ((i = 1; i <= shards; i++)); do
        for file in "$(shard_folder "$i")"/{report,coverage}.json; do
            if [ "$file" -nt "$folder/submitted" ]; then fresh+=("$file"); fi
        done
    done
    [[ " ${fresh[*]} " == *"/report.json "* ]] || refuse "no shard finished; see $folder/logs"
    if [ "$coverage" != off ]; then merge+=(--require "$coverage"); fi
    exec "$dotclock" merge -o "$folder" "${merge[@]}" "${fresh[@]}"
}

# submit STAGE LOG SBATCH-OPTION...: prints the job's number.
submit() {
    local stage=$1 log=$2
    shift 2
    sbatch --parsable --job-name="dotclock-$stage" "${slurm[@]}" --output="${folder//%/%%}/logs/$log" \
        "$@" "$0" "--as-$stage" "$dotclock" "$coverage" "$shards" "$folder" "${arguments[@]}" |
        cut -d';' -f1
}

is_report() {
    [ -f "$1" ] &&
        [[ $(head -c 512 "$1") =~ \"dotclock-(report|coverage)\"|(name|content)=\"dotclock[\"\ ] ]]
}

submit_all() {
    local array file merging status=0 waiting=()
    mkdir -p "$folder/logs" || exit 2
    rm -f "$folder/logs/merge.log"
    for file in "$folder"/{report.html,report.json,junit.xml,coverage.json}; do
        if is_report "$file"; then rm "$file"; fi
    done
    touch "$folder/submitted"
    array=$(submit shard shard-%a.log --array="1-$shards") || exit 2
    echo "job $array runs $shards shards; the report will be $folder/report.html"
    if $wait; then waiting=(--wait); fi
    merging=$(submit merge merge.log --dependency="afterany:$array" "${waiting[@]}") || status=$?
    [ -n "$merging" ] || refuse "the merge could not be submitted"
    if $wait; then
        cat "$folder/logs/merge.log" || exit 2
        # sbatch also gives 1 for a job that was killed, which is no mismatch.
        grep -q '^[0-9]* passed, ' "$folder/logs/merge.log" || exit 2
    fi
    exit "$status"
}

stage=submit_all wait=false coverage=off slurm=()
dotclock=$(realpath -ms "$(dirname "$0")/@BIN_FROM_DATA@/dotclock")
while [[ ${1-} == -* ]]; do
    case $1 in
    --as-shard | --as-merge)
        stage=run_${1#--as-} dotclock=$2 coverage=$3
        shift 2
        ;;
    -h | --help) usage && exit ;;
    --wait) wait=true ;;
    --cover) coverage=0 ;;
    --cover=*) coverage=${1#*=} ;;
    --*) slurm+=("$1") ;;
    *) refuse "write sbatch's option $1 in its long form, as --NAME=VALUE" ;;
    esac
    shift
done
if (($# < 2)) || [[ ! $1 =~ ^[1-9][0-9]*$ || -z $2 ]]; then
    usage >&2
    exit 2
fi
shards=$1 folder=$(realpath -ms -- "$2") arguments=("${@:3}")
sort_arguments "${arguments[@]}"
"$stage"
