dotclock_script_test(ownership ownership.sh)
dotclock_unit_test(base-progress progress.c)
