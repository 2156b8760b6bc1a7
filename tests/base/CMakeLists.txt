dotclock_script_test(ownership ownership.sh)
