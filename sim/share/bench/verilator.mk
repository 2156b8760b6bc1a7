# Builds a Verilated adapter from the units that dotclock joined, with the flags that Verilator chose.
include Vdotclock_top.mk

# What lies in system folders is left out of the lists of files that the build depends on.
CPPFLAGS += -isystem $(VERILATOR_ROOT)/include -isystem $(VERILATOR_ROOT)/include/vltstd \
            -isystem include -isystem bench
# The config's folder.
VPATH += project

# These passes take a quarter of GCC's time on a Verilated core, and gain it nothing.
ifeq ($(findstring clang,$(shell $(CXX) --version)),)
OPT_FAST += -fno-tree-pre -fno-gcse -fno-schedule-insns2 -fno-tree-vrp -fno-ipa-icf -fno-code-hoisting
endif
# A loop with no end must hang, and not vanish.
OPT_FAST += $(LEVEL) -fno-finite-loops

# Verilator's library takes as long to compile as a core, so all builds share it.
LIBRARY := $(sort $(VM_GLOBAL_FAST) $(VM_GLOBAL_SLOW))
$(file >library.key,$(CXXFLAGS) $(CPPFLAGS) $(LIBRARY))
LIBRARY_OBJECT := shared/library-$(firstword $(shell sha256sum library.key)).o

$(LIBRARY_OBJECT):
	printf '#include <%s.cpp>\n' $(LIBRARY) >library.cpp
	$(OBJCACHE) $(CXX) $(CXXFLAGS) $(CPPFLAGS) -O1 -c -o library.o library.cpp
	mv library.o $@

simulation: $(patsubst %.cpp,%.o,$(wildcard unit-*.cpp)) $(LIBRARY_OBJECT) $(VK_USER_OBJS) bench.o
	$(LINK) $(LDFLAGS) $^ $(LOADLIBES) $(LDLIBS) $(LIBS) -o $@ \
	  $(if $(strip $(VM_USER_LDLIBS)),-Xlinker --dependency-file=link.d)
