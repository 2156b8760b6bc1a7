# shellcheck shell=bash disable=SC2034
# Reads the batches, and plants their faults in a copy of the RTL. README.md has the format.

FAULTS=$(realpath "$(dirname "${BASH_SOURCE[0]}")")
CHECKOUT=$FAULTS/../..

# By the fault's name.
declare -A batch_of rules_of scene_of
# By the batch's name: its faults, in order.
declare -A faults_in
# The replacements of all batches.
edit_fault=() edit_module=() edit_old=() edit_new=()

refuse() {
    echo "$*" >&2
    exit 2
}

check_rules() {
    local rule
    for rule; do
        [ "$rule" = open ] || grep -qF "\"$rule\"" "$CHECKOUT/sim/scene/rules.def" || return
    done
}

read_batch() {
    local batch line key text name='' module='' last='' number=0
    batch=$(basename "$1" .txt)
    while IFS= read -r line || [ -n "$line" ]; do
        number=$((number + 1)) line=${line%$'\r'}
        key=${line%% *} text=${line:${#key}+1}
        case $key:$last in
        :* | \#* | wrong:fault | source:wrong) ;;
        fault:*)
            [[ $text =~ ^[a-z0-9-]+$ && ! -v batch_of[$text] ]] ||
                refuse "$1:$number: '$text' is taken, or is not of a-z, 0-9 and -"
            name=$text batch_of[$text]=$batch faults_in[$batch]+=" $text"
            ;;
        rules:wrong | rules:source)
            # shellcheck disable=SC2086
            check_rules $text || refuse "$1:$number: one of '$text' is no rule"
            rules_of[$name]=$text
            ;;
        in:rules | in:+) module=$text ;;
        -:in | -:+) edit_fault+=("$name") edit_module+=("$module") edit_old+=("$text") ;;
        -:-) edit_old[-1]+=$'\n'$text ;;
        +:-) edit_new+=("$text") ;;
        +:+) edit_new[-1]+=$'\n'$text ;;
        \|:+ | \|:\|) scene_of[$name]+=$text$'\n' ;;
        *) refuse "$1:$number: '$key' cannot come here" ;;
        esac
        [[ -z $key || $key = \#* ]] || last=$key
        [[ $key != fault || ${before_fault:-+} = [+\|] ]] || refuse "$1:$number: a fault is cut short"
        local before_fault=$last
    done <"$1"
    [[ $last = [+\|] ]] || refuse "$1: its last fault is cut short"
}

# replace FILE OLD NEW WHAT_FOR
replace() {
    local text
    text=$(<"$1") || exit 2
    [[ $text = *"$2"* ]] || refuse "$4: ${1##*/} does not have '$2'"
    [[ ${text#*"$2"} != *"$2"* ]] || refuse "$4: ${1##*/} has '$2' more than once"
    printf '%s\n' "${text%%"$2"*}$3${text#*"$2"}" >"$1"
}

# plant BATCH FOLDER: the core in FOLDER has the fault NAME if it is run with +NAME=1.
plant() {
    local name i
    mkdir -p "$2/rtl"
    cp "$CHECKOUT"/rtl/*.sv "$2/rtl"
    cp "$FAULTS/adapter.sv" "$2"
    {
        echo "package faults;"
        for name in ${faults_in[$1]}; do
            echo "  bit has_${name//-/_} = \$test\$plusargs(\"$name=1\") != 0;"
        done
        echo endpackage
    } >"$2/faults.sv"
    replace "$2/rtl/dotclock_ports.sv" "cpu_half_done = !cpu_waits;" \
        "{cpu_half_done, cpu_split} = 2'b10;" "taking out the wait states"
    for i in "${!edit_fault[@]}"; do
        name=${edit_fault[i]}
        [ "${batch_of[$name]}" = "$1" ] || continue
        replace "$2/rtl/dotclock_${edit_module[i]}.sv" "${edit_old[i]}" \
            "${edit_new[i]//FAULT/faults::has_${name//-/_}}" "$name"
    done
}

# config FAULT...: prints that of the planted core with these faults.
config() {
    printf '%s\n' "wrapper adapter.sv" "source faults.sv rtl/dotclock_pkg.sv rtl/*.sv" \
        "pins status requests"
    [ $# = 0 ] || printf 'run-flags +%s=1\n' "$@"
}
