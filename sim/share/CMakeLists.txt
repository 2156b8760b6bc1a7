# Through a link that another version left in the build folder, we would write among the sources.
foreach(folder bridges replay)
  if(IS_SYMLINK ${PROJECT_BINARY_DIR}/share/dotclock/${folder})
    file(REMOVE ${PROJECT_BINARY_DIR}/share/dotclock/${folder})
  endif()
endforeach()

foreach(folder bench bridges/examples demo examples glue templates)
  dotclock_data(${folder} ${folder})
endforeach()

foreach(folder bridges/hdl replay)
  file(GLOB templates CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.in)
  foreach(template IN LISTS templates)
    cmake_path(REMOVE_EXTENSION template LAST_ONLY OUTPUT_VARIABLE name)
    dotclock_pin_template(${template} ${PROJECT_BINARY_DIR}/share/dotclock/${name})
    install(FILES ${PROJECT_BINARY_DIR}/share/dotclock/${name}
            DESTINATION ${CMAKE_INSTALL_DATADIR}/dotclock/${folder})
  endforeach()
endforeach()

# The bench is compiled on the user's machine, with their core.
dotclock_data(${PROJECT_SOURCE_DIR}/model/include/dotclock bench-include/dotclock)
dotclock_data(../pins/pins.def bench-include/pins.def)
dotclock_data(../device/adapter/bench.h bench-include/bench.h)

file(RELATIVE_PATH BIN_FROM_DATA ${CMAKE_INSTALL_FULL_DATADIR}/dotclock ${CMAKE_INSTALL_FULL_BINDIR})
configure_file(slurm.sh ${PROJECT_BINARY_DIR}/share/dotclock/slurm.sh @ONLY)
install(PROGRAMS ${PROJECT_BINARY_DIR}/share/dotclock/slurm.sh
        DESTINATION ${CMAKE_INSTALL_DATADIR}/dotclock)
