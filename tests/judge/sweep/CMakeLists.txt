dotclock_unit_test(sweep measure.c)
target_link_libraries(test-sweep PRIVATE fake_core)

# A copy of the RTL whose text layers see BG0HOFS through a delay line.
set(original ${PROJECT_SOURCE_DIR}/rtl/dotclock_ppu.sv)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${original} delay.svh)
file(READ ${original} text)
file(READ delay.svh delay)
string(REGEX REPLACE "\\.hofs_i *\\(hofs\\)" ".hofs_i(late_hofs)" text "${text}")
string(REPLACE "  dotclock_text " "${delay}  dotclock_text " text "${text}")
file(CONFIGURE OUTPUT dotclock_ppu.sv CONTENT "${text}" @ONLY)
set(sources ${DOTCLOCK_RTL_SOURCES})
list(TRANSFORM sources REPLACE ".*/dotclock_ppu.sv" ${CMAKE_CURRENT_BINARY_DIR}/dotclock_ppu.sv)

add_executable(dotclock-delayed)
target_link_libraries(dotclock-delayed PRIVATE dotclock_main)
dotclock_with_rtl(dotclock-delayed ${sources})
dotclock_script_test(sweep-rtl rtl.sh $<TARGET_FILE:dotclock-delayed>)
