#!/bin/bash
# Scores dotclock's reports on realistic faults. See README.md.
set -euo pipefail
# shellcheck source=tests/faults/plant.sh
source "$(dirname "$0")/plant.sh"

USAGE="usage: $0 [--shows] [-j N] [BATCH | FAULT | FAULT+FAULT...]..."
AT_ONCE=5
SEEDS=(--seeds 1-60 --level midline)
dotclock=$(realpath "${DOTCLOCK:-$CHECKOUT/build/bin/dotclock}")
work=$(realpath -m "${BUILD:-$CHECKOUT/build}/faults")

# cosim CORE ARGUMENT...: prints the exit status. A CORE is faults joined by +, or `none`.
cosim() {
    local core=$1 faults=() status=0
    [ "$core" = none ] || IFS=+ read -ra faults <<<"$core"
    config "${faults[@]}" >core.conf
    rm -rf "out/$core"
    mkdir -p out
    "$dotclock" cosim --dut core.conf "${jobs[@]}" -o "out/$core" "${@:2}" >"out/$core.log" 2>&1 ||
        status=$?
    echo $status
}

# Without this control, a suite that failed every core would catch every fault.
control() {
    [ "$(cosim none --strict "$@")" = 0 ] || refuse "the core with no fault fails: $PWD/out/none.log"
}

# The fault's own scene or random ones must FAIL it. An open one must differ, but pass.
shows() {
    local scenes=("${SEEDS[@]}") verdict="shows"
    if [ -v "scene_of[$1]" ]; then
        printf %s "${scene_of[$1]}" >"$1.scene"
        scenes=("$1.scene")
        control "${scenes[@]}"
    fi
    if [ "${rules_of[$1]}" != open ]; then
        [ "$(cosim "$1" "${scenes[@]}" --fail-fast)" = 1 ] || verdict="DOES NOT SHOW"
    elif [ "$(cosim "$1" "${scenes[@]}" --fail-fast --strict)" != 1 ]; then
        verdict="DOES NOT SHOW"
    elif [ "$(cosim "$1" "${scenes[@]}" --fail-fast)" != 0 ]; then
        verdict="IS FAILED, though open"
    fi
    printf '%-32s %s\n' "$1" "$verdict"
    [ "$verdict" = shows ] || tally[hidden]=1
}

count() {
    tally[$1]=$((${tally[$1]:-0} + $2))
}

# is_named FAULT RULE...
is_named() {
    local rule
    for rule in "${@:2}"; do
        [[ " ${rules_of[$1]} " != *" $rule "* ]] || return 0
    done
    return 1
}

score() {
    local core=$1 faults listed=() quick=- full fault kind=single
    IFS=+ read -ra faults <<<"$core"
    [ ${#faults[@]} = 1 ] || kind=several
    if [[ $kind = single && ${rules_of[$core]} != open ]]; then
        quick=$(cosim "$core" --quick --fail-fast)
    fi
    full=$(cosim "$core")
    [ "$full" -ge 2 ] || mapfile -t listed < <(jq -r '.faults[].rule' "out/$core/report.json")
    printf '%-32s quick %s  full %s  %s\n' "$core" "$quick" "$full" "${listed[*]}"

    if [ "${rules_of[${faults[0]}]}" = open ]; then
        count open 1
        count wrongly_failed $((full != 0))
        return
    fi
    count $kind ${#faults[@]}
    for fault in "${faults[@]}"; do
        if is_named "$fault" "${listed[@]:0:2*${#faults[@]}-1}"; then count ${kind}_named 1; fi
    done
    count ${kind}_entries ${#listed[@]}
    [ $kind = several ] || { count caught $((full == 1)) && count quick $((${quick/-/0} == 1)); }
}

# The batch's settled faults in fives, taken at a stride since neighbours tend to share an area.
groups() {
    local fault settled=() first i core
    for fault in ${faults_in[$1]}; do
        [ "${rules_of[$fault]}" = open ] || settled+=("$fault")
    done
    local stride=$((${#settled[@]} / AT_ONCE))
    for ((first = 0; first < stride; first++)); do
        core=${settled[first]}
        for ((i = 1; i < AT_ONCE; i++)); do core+=+${settled[first + i * stride]}; done
        echo "$core"
    done
}

summarize() {
    local key
    for key in single caught quick {single,several}_{named,entries} several open wrongly_failed; do
        local "$key=${tally[$key]:-0}"
    done
    # shellcheck disable=SC2154
    {
        echo "Of $single faults: caught $caught, by --quick $quick, named $single_named;" \
            "$single_entries entries"
        echo "Of $several with others in one core: named $several_named; $several_entries entries"
        echo "Of $open readings of open rules: failed $wrongly_failed"
        ((caught == single && 10 * quick >= 8 * single && 10 * single_named >= 9 * single &&
            2 * single_entries <= 3 * single && 10 * several_named >= 9 * several && !wrongly_failed))
    }
}

mode=score jobs=()
while [[ ${1:-} = -* ]]; do
    case $1 in
    --shows) mode=shows ;;
    -j) jobs=(-j "${2:?$USAGE}") && shift ;;
    *) refuse "$USAGE" ;;
    esac
    shift
done

for file in "${BATCHES:-$FAULTS/batches}"/*.txt; do read_batch "$file"; done
declare -A tally cores_in
# shellcheck disable=SC2046
[ $# -gt 0 ] || set -- $(printf '%s\n' "${!faults_in[@]}" | sort -V)
for word; do
    if [ -v "faults_in[$word]" ]; then
        cores_in[$word]+=" ${faults_in[$word]}"
        [ $mode = shows ] || cores_in[$word]+=" $(groups "$word")"
        continue
    fi
    batch=${batch_of[${word%%+*}]:-}
    for fault in ${word//+/ }; do
        [[ -n $batch && ${batch_of[$fault]:-} = "$batch" ]] ||
            refuse "'$word' is no batch, fault, or faults of one batch"
    done
    [[ $mode = score || $word != *+* ]] || refuse "--shows takes one fault at a time"
    cores_in[$batch]+=" $word"
done

for batch in $(printf '%s\n' "${!cores_in[@]}" | sort -V); do
    echo "Batch $batch, with reports in $work/$batch/out"
    plant "$batch" "$work/$batch"
    cd "$work/$batch"
    if [ $mode = shows ]; then control "${SEEDS[@]}"; else control; fi
    for core in ${cores_in[$batch]}; do $mode "$core"; done
done
if [ $mode = shows ]; then [ ! -v "tally[hidden]" ]; else summarize; fi
