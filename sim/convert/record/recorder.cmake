# libmgba brings some 180 libraries with it, so it is kept out of dotclock itself.
option(DOTCLOCK_RECORDER "Build the program behind `dotclock record`, if libmgba is installed" ON)
find_library(MGBA_LIBRARY mgba)
find_path(MGBA_INCLUDE_DIR mgba/flags.h)
if(NOT (DOTCLOCK_RECORDER AND MGBA_LIBRARY AND MGBA_INCLUDE_DIR))
  message(STATUS "Not building the recorder, which needs libmgba-dev and DOTCLOCK_RECORDER")
  return()
endif()

add_library(dotclock_mgba INTERFACE)
target_include_directories(dotclock_mgba SYSTEM INTERFACE ${MGBA_INCLUDE_DIR})
target_link_libraries(dotclock_mgba INTERFACE ${MGBA_LIBRARY})

add_executable(dotclock-record ${needs_mgba})
target_link_libraries(dotclock-record PRIVATE dotclock_sim dotclock_mgba)
install(TARGETS dotclock-record)
