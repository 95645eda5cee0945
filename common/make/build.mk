# Compiles the harness into $(BUILD). Parts that need a tool which this machine lacks are left out.
# A fragment adds to HARNESS what `make labN` needs, and to UNIT_TESTS its CUnit programs.
MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
.SECONDARY:

BUILD ?= build
CFLAGS ?= -O2
KIT_CFLAGS := -std=c11 -D_GNU_SOURCE -I. -Icommon -Wall -Wextra $(if $(WERROR),-Werror) -g1 -pthread

have = $(shell command -v $1 2>/dev/null)
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$1)
archive = mkdir -p $(@D) && rm -f $@ && $(AR) rcs $@ $^
link = mkdir -p $(@D) && $(CC) -pthread $(LDFLAGS) -o $@.new $^ $(LIBS) -lm && mv -f $@.new $@

# A target may set COMPILER and MORE_CFLAGS for itself.
COMPILER = $(CC)
$(BUILD)/obj/%.o: %.c
	mkdir -p $(@D)
	$(COMPILER) $(KIT_CFLAGS) $(CPPFLAGS) $(CFLAGS) $(MORE_CFLAGS) -MMD -MP -c $< -o $@

BASE_LIB := $(BUILD)/lib/libbase.a
$(BASE_LIB): $(call objects,$(wildcard common/base/*.c))
	$(archive)

include $(wildcard common/judge/build.mk common/runner/build.mk common/emulator/build.mk \
                   common/tests/build.mk grading/build.mk)

.PHONY: harness unit-tests
harness: $(HARNESS)
unit-tests: $(UNIT_TESTS)

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
