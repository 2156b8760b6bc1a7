include probe.inc

# White inside window 0, and black outside.
plain 0 WHITE
set16 WININ BG0
set16 WIN0V span(0,160)
set16 DISPCNT show(BG0)|WIN0
