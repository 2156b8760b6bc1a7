foreach(name verilator icarus ghdl)
  dotclock_script_test(bridges-${name} ${name}.sh)
endforeach()
