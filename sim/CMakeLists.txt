find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL glib-2.0>=2.70 jansson libxxhash zlib)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
set(needs_mgba cli/record_main.c convert/record/emulator.c convert/record/recording.c
               convert/record/tap.c)
list(REMOVE_ITEM sources cli/main.c ${needs_mgba})
list(FILTER sources EXCLUDE REGEX "^(bridges|share)/")

# All of the harness but main() and the Verilated RTL.
add_library(dotclock_sim STATIC ${sources})
set_target_properties(dotclock_sim PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_include_directories(dotclock_sim PUBLIC . PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
file(RELATIVE_PATH data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/dotclock)
target_compile_definitions(dotclock_sim PUBLIC _GNU_SOURCE DOTCLOCK_VERSION="${PROJECT_VERSION}"
                                        PRIVATE DOTCLOCK_DATA_FROM_BIN="${data}")
target_compile_definitions(dotclock_sim PUBLIC GLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_70)
target_link_libraries(dotclock_sim PUBLIC dotclock_model PkgConfig::LIBRARIES m)

# The HTML report's style and script, which are ASCII, as lists of bytes.
foreach(asset report.css report.js)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/${asset})
  file(READ report/${asset} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  file(CONFIGURE OUTPUT ${asset}.inc CONTENT "${bytes}\n")
endforeach()

include(pins/pins.cmake)
include(device/bundled/bundled.cmake)
include(convert/record/recorder.cmake)
add_subdirectory(bridges)
add_subdirectory(share)

add_library(dotclock_main OBJECT cli/main.c)
target_link_libraries(dotclock_main PUBLIC dotclock_sim)

add_executable(dotclock)
target_link_libraries(dotclock PRIVATE dotclock_main dotclock_rtl)
install(TARGETS dotclock)
