# What the top Makefile's commands share.

# Goals run in the order given, so that `make -j setup demo` installs first. Compiling is parallel anyway.
.NOTPARALLEL:
MAKEFLAGS += --no-print-directory --no-builtin-rules

BUILD ?= build
GEMMLAB := $(BUILD)/bin/gemmlab

CHECK_SETTINGS := SRC SOLUTION BACKEND QUICK STEP SIZE SEED THREADS RANKS MPIRUN LISTEN CLUSTER SPEED TARGET \
                  MAX_THREADS MARCH OUT
NODE_SETTINGS := SLURM PARTITION GPUS CPUS NODES EXCLUSIVE SBATCH

# Other tools put these names in the environment (conda sets SIZE), so they count on the command line only.
COMMAND_LINE_ONLY := SIZE OUT TARGET CLUSTER FROM WITH $(NODE_SETTINGS)

# $(call pass,NAMES): NAME=value for each that is set, quoted so that a value is never run or expanded.
quote = '$(subst ','\'',$1)'
is_set = $(filter command $(if $(filter $1,$(COMMAND_LINE_ONLY)),,environment),$(origin $1))
pass = $(foreach name,$1,$(if $(call is_set,$(name)),$(call quote,$(name)=$(value $(name)))))
unexport LAB FROM WITH $(CHECK_SETTINGS) $(NODE_SETTINGS)

# Where `make setup` puts the tools of a user without root. Until then, the folder does not exist.
export GEMMLAB_TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/gemmlab/tools
export PATH := $(GEMMLAB_TOOLS)/bin:$(PATH)

# $(call build,TARGETS): the lock lets many runs share one tree.
build = mkdir -p $(BUILD) && MAKEFLAGS= flock $(BUILD)/.lock sh common/make/compile.sh \
        $(MAKE) -s --no-print-directory -j$$(nproc) -f common/make/build.mk BUILD=$(BUILD) $1 >&2
