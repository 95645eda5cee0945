# gemmlab. `make help` lists the commands; common/make/build.mk compiles the harness.
include common/make/commands.mk

LABS := $(foreach folder,$(wildcard labs/*/lab.c),$(firstword $(subst -, ,$(word 2,$(subst /, ,$(folder))))))

.DEFAULT_GOAL := help
.PHONY: help setup demo profile bench clean $(LABS)

help:
	@cat common/make/help.txt $(wildcard grading/help.txt)

setup:
	@sh common/make/setup.sh $(if $(filter test% lint,$(MAKECMDGOALS)),developer)

$(LABS):
	@$(call build,harness)
	@exec $(GEMMLAB) check $@ $(call pass,$(CHECK_SETTINGS))

demo:
	@$(call build,harness)
	@exec $(GEMMLAB) demo $(call pass,$(CHECK_SETTINGS))

profile bench:
	@$(call build,harness)
	@exec $(GEMMLAB) $@ $(call pass,LAB $(CHECK_SETTINGS))

# A student's history of marks outlives a clean.
clean:
	@if [ -d $(BUILD) ]; then find $(BUILD) -mindepth 1 -maxdepth 1 ! -name reports -exec rm -rf {} +; fi

include common/submit/commands.mk
-include common/tests/commands.mk grading/commands.mk
