#!/bin/bash
# The Debian package names its libraries, and runs the main job once unpacked.
# shellcheck source=tests/lib.sh
source "$SOURCE/tests/lib.sh"

exits 0 cpack --config "$BUILD/CPackConfig.cmake" -B "$PWD"
exits 0 dpkg-deb --field dotclock_*.deb Depends
says zlib1g libjansson libglib
exits 0 dpkg-deb --extract dotclock_*.deb root
exits 0 root/usr/bin/dotclock cosim root/usr/share/dotclock/demo
says "1 passed, 0 failed"
