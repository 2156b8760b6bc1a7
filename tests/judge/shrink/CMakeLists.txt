dotclock_unit_test(shrink cut.c)
target_link_libraries(test-shrink PRIVATE fake_core)

# tests/judge/sweep builds this copy of the RTL, in which BG0HOFS arrives late.
dotclock_script_test(shrink-command command.sh $<TARGET_FILE:dotclock-delayed>)
