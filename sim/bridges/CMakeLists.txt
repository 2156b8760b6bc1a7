# A library that a simulator loads, as lib/dotclock/<file>. It exports only its entry points.
function(dotclock_bridge target file)
  add_library(${target} MODULE session.c ../device/dump/checker.c ../device/dump/checker_text.c
    ../pins/pins.c ${ARGN})
  target_include_directories(${target} PRIVATE ..)
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
  target_link_libraries(${target} PRIVATE dotclock_model)
  target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL)
  set_target_properties(${target} PROPERTIES
    PREFIX "" OUTPUT_NAME ${file} SUFFIX "" C_VISIBILITY_PRESET hidden
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/dotclock)
  install(TARGETS ${target} LIBRARY DESTINATION lib/dotclock)
endfunction()

dotclock_bridge(dotclock_bridge libdotclock_bridge.so foreign.c)

dotclock_bridge(dotclock_vpi dotclock.vpi vpi.c
  ../device/dump/catalog.c ../device/dump/map.c ../device/dump/sampler.c ../device/dump/variable.c
  ../base/error.c ../base/names.c ../base/text.c)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0)
target_link_libraries(dotclock_vpi PRIVATE PkgConfig::GLIB)

# Verilator ships the standard's own vpi_user.h, so one module serves every simulator.
target_include_directories(dotclock_vpi SYSTEM PRIVATE ${VERILATOR_ROOT}/include/vltstd)
