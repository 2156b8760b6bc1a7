#!/usr/bin/env bash
# The host of docs/api.md prints what that page says.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"

exits 0 "$1"
says "read 0x1234 in cycle 1006" "the DMA starts in cycle 1010" "IF shows H-blank from cycle 1008"
