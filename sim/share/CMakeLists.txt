foreach(folder bench bridges demo examples glue replay templates)
  dotclock_data(${folder} ${folder})
endforeach()

# The bench is compiled on the user's machine, with their core.
dotclock_data(${PROJECT_SOURCE_DIR}/model/include/dotclock bench-include/dotclock)
dotclock_data(../pins/pins.def bench-include/pins.def)
dotclock_data(../device/adapter/bench.h bench-include/bench.h)

file(RELATIVE_PATH BIN_FROM_DATA ${CMAKE_INSTALL_FULL_DATADIR}/dotclock ${CMAKE_INSTALL_FULL_BINDIR})
configure_file(slurm.sh ${PROJECT_BINARY_DIR}/share/dotclock/slurm.sh @ONLY)
install(PROGRAMS ${PROJECT_BINARY_DIR}/share/dotclock/slurm.sh
        DESTINATION ${CMAKE_INSTALL_DATADIR}/dotclock)
