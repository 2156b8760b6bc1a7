dotclock_unit_test(scene-language language.c sample.c)
dotclock_unit_test(scene-errors errors.c sample.c)
dotclock_unit_test(scene-classify classify.c sample.c)
dotclock_unit_test(scene-round-trip round_trip.c sample.c)
dotclock_unit_test(scene-recording recording.c sample.c)
set_tests_properties(scene-recording PROPERTIES LABELS memory) # A sanitizer would add its own.
dotclock_script_test(scene-files files.sh)
dotclock_unit_test(scene-checks checks.c sample.c)
