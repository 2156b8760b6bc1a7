dotclock_unit_test(random random.c)
dotclock_script_test(random-command command.sh)
dotclock_script_test(random-lockstep lockstep.sh)
