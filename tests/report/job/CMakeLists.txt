# The real cosim and merge, on a device whose verdicts and accidents a test can dictate.
add_executable(dotclock-scripted scripted.c ${CMAKE_CURRENT_BINARY_DIR}/main.c)
configure_file(${PROJECT_SOURCE_DIR}/sim/cli/main.c main.c COPYONLY) # To see commands.def here.
target_include_directories(dotclock-scripted PRIVATE .)
target_link_libraries(dotclock-scripted PRIVATE dotclock_sim)
target_link_options(dotclock-scripted PRIVATE
  LINKER:--wrap=device_open,--wrap=device_close,--wrap=judge_scene)

foreach(name suite workers resume accidents bundled)
  dotclock_script_test(cosim-${name} ${name}.sh)
endforeach()
