dotclock_unit_test(cover cover.c)
dotclock_script_test(cover-command command.sh)
dotclock_script_test(cover-merge merge.sh)
add_test(NAME cover-vectors COMMAND dotclock cover --require 100)
