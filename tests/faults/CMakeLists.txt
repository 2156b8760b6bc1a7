add_custom_target(faults
  COMMAND ${CMAKE_COMMAND} -E env DOTCLOCK=$<TARGET_FILE:dotclock> BUILD=${PROJECT_BINARY_DIR}
          bash ${CMAKE_CURRENT_SOURCE_DIR}/run.sh
  DEPENDS dotclock USES_TERMINAL VERBATIM)
dotclock_script_test(faults-apply apply.sh)
dotclock_script_test(faults-score score.sh)
