--timing
-F rtl/dotclock.f
build/share/dotclock/replay/dotclock_replay.v
build/share/dotclock/replay/dotclock_tb.v
