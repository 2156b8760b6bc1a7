add_library(dotclock_model STATIC ppu.c variants.c)
add_library(dotclock::dotclock ALIAS dotclock_model)
set_target_properties(dotclock_model PROPERTIES
  OUTPUT_NAME dotclock EXPORT_NAME dotclock POSITION_INDEPENDENT_CODE ON
  ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
target_include_directories(dotclock_model PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/dotclock)
install(TARGETS dotclock_model EXPORT dotclock)
install(DIRECTORY include/ TYPE INCLUDE)
install(EXPORT dotclock NAMESPACE dotclock:: FILE dotclockConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(dotclockConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/dotclockConfigVersion.cmake DESTINATION ${package_folder})

# The paths are relative to the .pc file, so that the installed copy can be moved.
file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(dotclock.pc.in dotclock.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/dotclock.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
