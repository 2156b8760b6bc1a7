dotclock_script_test(export-files files.sh)
dotclock_script_test(export-verilog verilog.sh ${DOTCLOCK_RTL_SOURCES})
dotclock_script_test(export-stored stored.sh ${DOTCLOCK_RTL_SOURCES})
dotclock_script_test(export-vhdl vhdl.sh)
