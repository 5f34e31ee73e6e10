# Needs only a C compiler, make and libc.
#
#   make                 build $(BUILD)/syscost
#   make STATIC=1        the same, linked statically
#   make test            run the tests; RUNNER=qemu-aarch64 runs a cross build's
#   make install         honours PREFIX and DESTDIR
#   make precision       measure the targets in docs/figures.md; ROUNDS=20 for more rounds
#   make savings         the same for syscost profile, in docs/profile.md; PART=counts for one part
#   make peers           set the prices beside those of lmbench and perf bench, from PATH
#   make environments    one call plain, in a container, under strace and under gVisor

BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2

# Added to whatever CFLAGS the user or a packager gives.
REQUIRED := -std=c11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -Isrc
WARNINGS := -Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes
LINKAGE := -pthread $(if $(STATIC),-static)

# `syscost profile` loads libdw if it finds it, which a static program cannot do.
REQUIRED += $(if $(STATIC),-DSTATIC_BUILD)
LIBRARIES := $(if $(STATIC),,-ldl)

SOURCES := $(sort $(filter-out src/main.c,$(wildcard src/*.c src/*/*.c src/*/*/*.c)))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o)
TEST_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(sort $(wildcard tests/*.c)))

all: $(BUILD)/syscost

$(BUILD)/syscost: $(BUILD)/src/main.o $(OBJECTS)
	@$(CC) $(CFLAGS) $(LDFLAGS) $(LINKAGE) -o $@ $^ $(LDLIBS) $(LIBRARIES)
	@echo "Built $@"

$(BUILD)/syscost-tests: $(TEST_OBJECTS) $(OBJECTS)
	@$(CC) $(CFLAGS) $(LDFLAGS) $(LINKAGE) -o $@ $^ $(LDLIBS) $(LIBRARIES) -pthread

# What is timed must not change with CFLAGS, so those files get none that tune or reshape code.
TUNING := -O% -march=native -march=x86-64-v% -mcpu=native -mtune=% -flto% -funroll% -falign% \
          -finline% -fno-inline% -ftree% -fprofile% -fno-plt -f%omit-frame-pointer -fstack-prot%
OWN_CFLAGS = $(CFLAGS)
TIMED := core/%.o probes/%.o run/%.o runtimes/%.o system/%.o
$(addprefix $(BUILD)/src/,$(TIMED)): \
    OWN_CFLAGS = $(filter-out $(TUNING),$(CFLAGS)) -O2 -fno-lto -falign-functions=64

# A result is public, so it names only flags that shape code, and of those with a value, which
# could be a path or a name, only the ones that choose a processor.
RECORDED = $(shell printf '%s\n' $(CFLAGS) $(LINKAGE) | \
    grep -Ex -e '-(O[a-z0-9]*|static|[fm][a-zA-Z0-9-]+|m(arch|cpu|tune|fpu)=[a-z0-9.+_-]+)' | \
    tr '\n' ' ' | cut -c-200 | sed 's/ [^ ]*$$//')
$(BUILD)/src/report/result.o: OWN_CFLAGS = $(CFLAGS) -DBUILD_FLAGS='"$(RECORDED)"'

$(BUILD)/src/runtimes/toolchains.o: $(wildcard runtimes/*)

$(BUILD)/%.o: %.c Makefile
	@mkdir -p $(@D)
	@$(CC) $(REQUIRED) $(WARNINGS) $(CPPFLAGS) $(OWN_CFLAGS) -MMD -MP -c -o $@ $<

test: $(BUILD)/syscost $(BUILD)/syscost-tests
	@TEST_RUNNER="$(RUNNER)" $(RUNNER) $(BUILD)/syscost-tests $(ONLY)

precision: $(BUILD)/syscost
	@$(MAKE) -s BUILD=$(BUILD)/tuned CFLAGS='-O3 -march=native'
	@./precision.sh $(BUILD)/syscost "$(ROUNDS)" $(BUILD)/tuned/syscost

savings: $(BUILD)/syscost
	@./savings.sh $(BUILD)/syscost $(PART)

peers: $(BUILD)/syscost
	@./peers.sh $(BUILD)/syscost

environments:
	@$(MAKE) -s BUILD=$(BUILD)/static STATIC=1
	@./environments.sh $(BUILD)/static/syscost $(BUILD)/environments

install: $(BUILD)/syscost
	install -d "$(DESTDIR)$(PREFIX)/bin" "$(DESTDIR)$(PREFIX)/share/man/man1"
	install -m 755 $(BUILD)/syscost "$(DESTDIR)$(PREFIX)/bin/syscost"
	install -m 644 syscost.1 "$(DESTDIR)$(PREFIX)/share/man/man1/syscost.1"

uninstall:
	rm -f "$(DESTDIR)$(PREFIX)/bin/syscost" "$(DESTDIR)$(PREFIX)/share/man/man1/syscost.1"

clean:
	rm -rf $(BUILD)/src $(BUILD)/tests $(BUILD)/tuned $(BUILD)/static $(BUILD)/syscost $(BUILD)/syscost-tests

.PHONY: all test peers precision environments savings install uninstall clean

-include $(OBJECTS:.o=.d) $(TEST_OBJECTS:.o=.d) $(BUILD)/src/main.d
