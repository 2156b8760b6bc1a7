dotclock_unit_test(open-rules open.c)
