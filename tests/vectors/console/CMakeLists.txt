dotclock_unit_test(console-numbers numbers.c)
add_test(NAME console-lockstep
  COMMAND dotclock cosim -o ${CMAKE_CURRENT_BINARY_DIR}/out ${PROJECT_SOURCE_DIR}/vectors/console)
