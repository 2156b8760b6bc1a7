# A simulator cannot load code that has the sanitizers in it.
set(harness dotclock_sim)
if(DOTCLOCK_SANITIZE)
  set(harness dotclock_sim_plain)
  get_target_property(sources dotclock_sim SOURCES)
  list(FILTER sources INCLUDE REGEX "^(base|pins|scene|trace|device/dump|judge)/")
  list(TRANSFORM sources PREPEND ../)
  add_library(${harness} STATIC ${sources})
  target_compile_options(${harness} PRIVATE -fno-sanitize=all -O0 -fPIC)
  target_include_directories(${harness} PUBLIC ..)
  target_compile_definitions(${harness} PUBLIC $<TARGET_PROPERTY:dotclock_sim,COMPILE_DEFINITIONS>)
  target_link_libraries(${harness} PUBLIC dotclock_model PkgConfig::LIBRARIES m)
endif()

# A library that a simulator loads, as lib/dotclock/<file>. It exports only its entry points.
function(dotclock_bridge target file)
  add_library(${target} MODULE session.c ${ARGN})
  target_link_libraries(${target} PRIVATE ${harness})
  target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL,--as-needed)
  set_target_properties(${target} PROPERTIES
    PREFIX "" OUTPUT_NAME ${file} SUFFIX "" C_VISIBILITY_PRESET hidden
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/dotclock)
  install(TARGETS ${target} LIBRARY DESTINATION lib/dotclock)
endfunction()

dotclock_bridge(dotclock_bridge libdotclock_bridge.so foreign.c)
dotclock_bridge(dotclock_vpi dotclock.vpi vpi.c)

# Verilator ships the standard's own vpi_user.h, so one module serves every simulator.
target_include_directories(dotclock_vpi SYSTEM PRIVATE ${VERILATOR_ROOT}/include/vltstd)
