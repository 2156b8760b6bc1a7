add_library(fake_core STATIC fake.c verdicts.c)
target_include_directories(fake_core PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fake_core PUBLIC dotclock_sim PkgConfig::CMOCKA)

foreach(name bus causes checks pictures)
  dotclock_unit_test(judge-${name} ${name}.c)
  target_link_libraries(test-judge-${name} PRIVATE fake_core)
endforeach()
