dotclock_script_test(recorder-absent absent.sh)
if(NOT TARGET dotclock-record)
  return()
endif()

add_executable(make-savestate savestate.c ${PROJECT_SOURCE_DIR}/sim/convert/record/emulator.c)
target_link_libraries(make-savestate PRIVATE dotclock_sim dotclock_mgba)

dotclock_script_test(recorder-frames frames.sh $<TARGET_FILE:make-savestate>)
dotclock_script_test(recorder-stores stores.sh)
dotclock_script_test(recorder-refusals refusals.sh $<TARGET_FILE:make-savestate>)
