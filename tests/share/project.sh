# shellcheck shell=bash
# project TEMPLATE LANGUAGE FOLDER: a user's tree, with a core in rtl/ and the untouched template in
# adapter/. The stream core holds the glue as its own, so reports judge what the glue does.
project() {
    local template=$1 language=$2 folder=$3 type=${2/vhdl/vhd}
    local cores=$SOURCE/tests/share/$language glue=$SOURCE/sim/share/glue
    rm -rf "$folder"
    exits 0 "$DOTCLOCK" init --template "$template" --language "$language" "$folder/adapter"
    mkdir "$folder/rtl"
    cp "$cores/my_bare_ppu.$type" "$cores/my_requests.$type" "$folder/rtl"
    case $template in
    mister) cp "$cores/gba_gpu.$type" "$glue/dotclock_glue_registers.$type" "$folder/rtl" ;;&
    mister-master) cp "$cores/gba_gpu_master.vhd" "$folder/rtl" ;;&
    mister*) [ "$type" = sv ] || cp "$cores/small_gpu.vhd" "$folder/rtl" ;;
    stream)
        cp "$cores/my_ppu.$type" "$glue"/*."$type" "$folder/rtl"
        sed s/dotclock_adapter/my_whole_ppu/ "$SOURCE/sim/share/templates/bare/$language/adapter.$type" \
            >"$folder/rtl/my_whole_ppu.$type"
        ;;
    esac
}
