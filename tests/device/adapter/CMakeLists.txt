dotclock_unit_test(dut-adapter test_adapter.c)
dotclock_unit_test(dut-device test_device.c)
set_tests_properties(dut-device PROPERTIES
  TIMEOUT 600 ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache)
foreach(name breakage cache example hints inputs unknown vendor warm-up waves vhdl)
  dotclock_script_test(dut-${name} ${name}.sh)
endforeach()
