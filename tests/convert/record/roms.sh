# shellcheck shell=bash
# Sourced by the recorder's tests, after lib.sh.

# assemble NAME...: builds NAME.gba from NAME.s. The programs run at any address.
assemble() {
    local name here=$SOURCE/tests/convert/record
    for name; do
        arm-none-eabi-as -mcpu=arm7tdmi -I "$here" -o "$name.o" "$here/$name.s"
        arm-none-eabi-objcopy -O binary "$name.o" "$name.gba"
    done
}

# hashes SCENE: a line for each of its frames.
hashes() {
    "$DOTCLOCK" render "$1" | cut -d' ' -f3
}
