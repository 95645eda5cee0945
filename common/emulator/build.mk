# The CUDA emulator: its compiler driver, the runtime that a student's object is linked with, and their tests.
EMUCC_OBJECTS := $(call objects,$(filter-out %/main.c,$(wildcard common/emulator/compiler/*.c)))
EMULATOR_LIB := $(BUILD)/lib/libemulator.a

$(BUILD)/bin/gemmlab-emucc: $(call objects,common/emulator/compiler/main.c) $(EMUCC_OBJECTS) $(BASE_LIB)
	$(link)

$(EMULATOR_LIB): $(call objects,$(wildcard common/emulator/runtime/*.c common/emulator/libraries/*.c))
	$(archive)

HARNESS += $(BUILD)/bin/gemmlab-emucc $(EMULATOR_LIB)

$(BUILD)/tests/emulator: LIBS = -lcunit
$(BUILD)/tests/emulator: $(call objects,common/tests/unit_main.c $(wildcard common/emulator/tests/test_*.c) \
                                        common/emulator/runtime/traffic.c) $(EMUCC_OBJECTS) $(BASE_LIB)
	$(link)
UNIT_TESTS += $(BUILD)/tests/emulator
