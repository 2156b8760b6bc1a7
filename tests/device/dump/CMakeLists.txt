add_executable(scene-to-dump scene_to_dump.c)
target_link_libraries(scene-to-dump PRIVATE dotclock_sim)

dotclock_unit_test(check-vcd vcd.c)
dotclock_unit_test(check-follower follower.c)
foreach(name verdicts boundaries bus pictures dialects bad-dumps bad-maps one-judge)
  dotclock_script_test(check-${name} ${name}.sh)
endforeach()
