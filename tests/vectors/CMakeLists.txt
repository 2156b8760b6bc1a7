dotclock_unit_test(vectors suite.c shipped.c)
dotclock_unit_test(vectors-naming naming.c shipped.c)
dotclock_unit_test(vectors-writes writes.c shipped.c)

add_executable(write-expected write_expected.c)
target_link_libraries(write-expected PRIVATE dotclock_sim)
dotclock_script_test(vectors-expected expected.sh $<TARGET_FILE:write-expected>)

set(vectors ${PROJECT_SOURCE_DIR}/vectors)
add_custom_target(expected
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${vectors}/expected
  COMMAND write-expected ${vectors}/expected ${vectors}
  COMMENT "Regenerating vectors/expected" VERBATIM)
