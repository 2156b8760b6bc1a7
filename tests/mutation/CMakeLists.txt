set(DOTCLOCK_MUTATION_SEED 5 CACHE STRING "Picks the mutants of the mutation target")
set(DOTCLOCK_MUTANTS 400 CACHE STRING "How many mutants it tries")

add_executable(mutation-plant mutants.c plant.c source.c)
add_library(mutation_runner STATIC ledger.c run.c fate.c)
foreach(part mutation-plant mutation_runner)
  target_include_directories(${part} PRIVATE ..)
  target_link_libraries(${part} PRIVATE dotclock_sim)
endforeach()

# verilate() wants its sources when CMake runs, and these are made by the build.
set(lockstep ${PROJECT_SOURCE_DIR}/sim/device/bundled)
set(planted ${CMAKE_CURRENT_BINARY_DIR}/planted)
set(runner ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/mutation-run)
list(TRANSFORM DOTCLOCK_RTL_SOURCES REPLACE ".*/" ${planted}/ OUTPUT_VARIABLE copies)
set(libraries $<TARGET_FILE:mutation_runner> $<TARGET_FILE:dotclock_sim>
              $<TARGET_FILE:dotclock_model> ${LIBRARIES_LDFLAGS} -lm)
list(JOIN libraries " " libraries)
add_custom_command(OUTPUT ${runner}
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${planted}
  COMMAND mutation-plant ${DOTCLOCK_MUTATION_SEED} ${DOTCLOCK_MUTANTS} ${planted}
          ${DOTCLOCK_RTL_SOURCES}
  COMMAND ${CMAKE_COMMAND} -E env VERILATOR_ROOT=${VERILATOR_ROOT}
          ${VERILATOR_BIN} --cc --exe --build -O3 --x-assign fast --x-initial 0
          -Wno-fatal -Wno-lint -Wno-style -Wno-SELRANGE -DNO_PROBES
          -I${PROJECT_BINARY_DIR}/sim
          --prefix Vlockstep --top-module lockstep_top --Mdir ${planted}/build -o ${runner}
          -MAKEFLAGS "-s OPT_FAST=-O2" -LDFLAGS ${libraries}
          -CFLAGS "-I${PROJECT_SOURCE_DIR}/sim -I${PROJECT_SOURCE_DIR}/model/include"
          ${CMAKE_CURRENT_SOURCE_DIR}/mutation.sv ${copies} ${lockstep}/lockstep_top.sv
          ${lockstep}/shim.cpp
  DEPENDS mutation-plant mutation_runner dotclock_sim dotclock_model mutation.sv
          ${DOTCLOCK_RTL_SOURCES} ${lockstep}/lockstep_top.sv ${lockstep}/shim.cpp
  VERBATIM)
add_custom_target(mutation-build DEPENDS ${runner})
add_custom_target(mutation
  COMMAND ${runner} ${planted}/mutants.txt ${PROJECT_SOURCE_DIR}/vectors
  DEPENDS mutation-build USES_TERMINAL VERBATIM)
dotclock_script_test(mutation-plant plant.sh)
