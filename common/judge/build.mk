# The judge, with its problems, its reports and the reader of labs.
JUDGE_LIB := $(BUILD)/lib/libjudge.a
JUDGE_SOURCES := $(filter-out $(wildcard common/*/tests/*.c),\
    $(wildcard $(addprefix common/,verdict/*.c judge/*.c judge/*/*.c problems/*.c problems/*/*.c describe/*.c report/*.c report/figures/*.c)))
$(JUDGE_LIB): $(call objects,$(JUDGE_SOURCES))
	$(archive)

# A lab's own C is loaded at run time, and may call any part of the judge.
link_with_judge = mkdir -p $(@D) && $(CC) -pthread -rdynamic $(LDFLAGS) -o $@.new $(filter %.o,$^) \
    -Wl,--whole-archive $(JUDGE_LIB) $(BASE_LIB) -Wl,--no-whole-archive $(LIBS) -ldl -lm && mv -f $@.new $@
$(BUILD)/bin/gemmlab: $(call objects,$(wildcard $(addprefix common/cli/,*.c program/*.c debug/*.c doctor/*.c kit/*.c))) $(JUDGE_LIB) $(BASE_LIB)
	$(link_with_judge)

# The link is relative, so that the tree can be moved with its build folder.
$(BUILD)/lib/kit-root:
	mkdir -p $(@D) && ln -sfnr . $@

# The stand-ins for compilers and launchers are gemmlab under other names.
$(BUILD)/lib/stand-ins/.made: common/cli/program/stand_ins.c
	mkdir -p $(@D) $(BUILD)/bin && for name in $$(sed -n 's/^ *{"\([^"]*\)", stand_in_.*/\1/p' $<); do \
	    ln -sfn ../../bin/gemmlab $(@D)/$$name && ln -sfn gemmlab $(BUILD)/bin/gemmlab-$$name || exit; done
	mkdir -p $(BUILD)/lib/stand-in-toolkit && ln -sfn ../stand-ins $(BUILD)/lib/stand-in-toolkit/bin
	touch $@

HARNESS += $(BUILD)/bin/gemmlab $(BUILD)/lib/kit-root $(BUILD)/lib/stand-ins/.made

# The toolkit's libraries are often not on the loader's path, so runners look for them here.
toolkit_libraries = $(dir $(realpath $(call have,$(NVCC))))../lib64
link_cuda = mkdir -p $(@D) && $(NVCC) -o $@ $^ $1 -Xlinker -rpath=$(toolkit_libraries)
$(BUILD)/lib/cuda:
	mkdir -p $(@D) && ln -sfn $(toolkit_libraries) $@
OPTIONAL += $(if $(call have,$(NVCC)),$(BUILD)/lib/cuda)

# For the reference product and the probes.
MARCH ?= native
VECTOR_CFLAGS := -O3 -march=$(MARCH) -ffp-contract=fast
$(call objects,common/judge/measure/peak.c): MORE_CFLAGS = $(VECTOR_CFLAGS)

# $(call if_known,COMPILER,FLAG): the flag as a C string, or an empty one. The recipe's shell asks, so that a
# build with nothing to do starts no compiler.
if_known = "\"$$($1 $2 -E -x c /dev/null >/dev/null 2>&1 && echo $2)\""

# From gcc 12 on, a local variable that was never set can be made to hold garbage on every run.
$(call objects,common/judge/build/commands.c): MORE_CFLAGS = \
    -DPOISON_LOCALS_FLAG=$(call if_known,$(CC),-ftrivial-auto-var-init=pattern)
$(call objects,common/judge/platforms/mpi.c): MORE_CFLAGS = -DBLIND_TO_ALIASES=$(call if_known,$(MPICC),-fno-tree-pta)

$(BUILD)/bin/draw-figures: $(call objects,docs/figures/draw.c) $(JUDGE_LIB) $(BASE_LIB)
	$(link)
