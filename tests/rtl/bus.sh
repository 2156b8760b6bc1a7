#!/usr/bin/env bash
# A CPU that breaks the bus contract spoils no later access, and the assertions say what it did.
# shellcheck source=tests/rtl/common.sh
source "$SOURCE/tests/rtl/common.sh"

copy_rtl
compile bus_tb
for misuse in 1 2; do
    exits 0 vvp -n bench +misuse=$misuse
    says PASS
done

compile bus_tb -DDOTCLOCK_ASSERTIONS
exits 0 vvp -n bench
says PASS
misuse=0
for name in cpu_holds_request cpu_holds_request cpu_gives_a_size cpu_request_is_known \
    controls_are_known; do
    exits 1 vvp -n bench +misuse=$((++misuse))
    says "$name does not hold"
done

copy_rtl timing "/dma_video_q <= 1'b0;/d"
compile bus_tb -DDOTCLOCK_ASSERTIONS
exits 1 vvp -n bench
says "enables_are_known does not hold"
