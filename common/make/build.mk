# Compiles the harness into $(BUILD). Parts that need a tool which this machine lacks are left out.
# A fragment adds to HARNESS what every lab needs, to OPTIONAL what needs MPI, CUDA or another library,
# and to UNIT_TESTS its CUnit programs.
MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
.SECONDARY:

BUILD ?= build
CFLAGS ?= -O2
KIT_CFLAGS := -std=c11 -D_GNU_SOURCE -I. -Icommon -Wall -Wextra -Wno-missing-field-initializers $(if $(WERROR),-Werror) -g1 -fPIC -pthread

have = $(shell command -v $1 2>/dev/null)
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$1)
archive = mkdir -p $(@D) && rm -f $@ && $(AR) rcs $@ $^
link = mkdir -p $(@D) && $(CC) -pthread $(LDFLAGS) -o $@.new $^ $(LIBS) -lm && mv -f $@.new $@

# A target may set COMPILER and MORE_CFLAGS for itself.
COMPILER = $(CC)
$(BUILD)/obj/%.o: %.c common/make/build.mk
	mkdir -p $(@D)
	$(COMPILER) $(KIT_CFLAGS) $(CPPFLAGS) $(CFLAGS) $(MORE_CFLAGS) -MMD -MP -c $< -o $@

BASE_LIB := $(BUILD)/lib/libbase.a
$(BASE_LIB): $(call objects,$(wildcard common/base/*.c))
	$(archive)

include $(wildcard common/runner/build.mk common/judge/build.mk common/problems/*/build.mk \
                   common/emulator/build.mk labs/*/build.mk common/tests/build.mk grading/build.mk)

.PHONY: harness optional unit-tests
unit-tests: $(UNIT_TESTS)
	echo $^ >$(BUILD)/unit-tests.txt
optional: $(OPTIONAL)

# A broken nvcc must not stop lab 1. The judge points to the log when it misses a part.
ifdef WERROR
harness: $(HARNESS) optional
else
harness: $(HARNESS)
	$(MAKE) -k -f common/make/build.mk optional >$(BUILD)/optional.log 2>&1 || true
endif

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
