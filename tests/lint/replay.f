--timing
-F rtl/dotclock.f
sim/share/replay/dotclock_replay.v
sim/share/replay/dotclock_tb.v
