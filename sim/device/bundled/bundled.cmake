# Makes the object library `name` from the RTL's sources. After NO_PROBES they are a netlist, with
# no inner signals to show. What follows VERILATOR_ARGS goes to Verilator.
function(dotclock_rtl_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg NO_PROBES "" VERILATOR_ARGS)
  set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  add_library(${name} OBJECT ${here}/shim.cpp)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/sim)
  target_link_libraries(${name} PRIVATE dotclock_model)
  if(arg_NO_PROBES)
    list(APPEND arg_VERILATOR_ARGS -DNO_PROBES)
  endif()
  set(fast -O2)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU) # These passes make a Verilated design slower.
    list(APPEND fast -fno-tree-vectorize -fno-tree-pre -fno-gcse -fno-code-hoisting)
  endif()
  verilate(${name} PREFIX Vlockstep TOP_MODULE lockstep_top
           SOURCES ${arg_UNPARSED_ARGUMENTS} ${here}/lockstep_top.sv OPT_FAST ${fast} OPT_SLOW -O1 OPT_GLOBAL -O1
           INCLUDE_DIRS ${PROJECT_BINARY_DIR}/sim
           VERILATOR_ARGS -O3 --x-assign fast --x-initial 0 ${arg_VERILATOR_ARGS})
endfunction()

# Gives an executable that links dotclock_main its own copy of the RTL. It takes the same arguments.
function(dotclock_with_rtl target)
  dotclock_rtl_library(${target}-rtl ${ARGN})
  target_link_libraries(${target} PRIVATE ${target}-rtl)
endfunction()

dotclock_pin_template(device/bundled/pin_ports.svh.in ${PROJECT_BINARY_DIR}/sim/pin_ports.svh)

set(list ${PROJECT_SOURCE_DIR}/rtl/dotclock.f)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${list})
file(STRINGS ${list} sources)
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/rtl/)
set(DOTCLOCK_RTL_SOURCES ${sources} CACHE INTERNAL "The bundled RTL, in the order of compilation")
dotclock_rtl_library(dotclock_rtl ${sources})
