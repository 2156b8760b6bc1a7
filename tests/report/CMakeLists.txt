foreach(name verdicts faults waivers baseline outputs hostile)
  dotclock_script_test(report-${name} ${name}.sh)
endforeach()
