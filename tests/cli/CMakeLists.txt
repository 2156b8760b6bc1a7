foreach(name docs explain render usage waves)
  dotclock_script_test(${name} ${name}.sh)
endforeach()
