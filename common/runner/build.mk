# The parts that the judge links with a student's object: each is one file in $(PARTS).
PARTS := $(BUILD)/lib/parts
MPICC ?= mpicc
NVCC ?= nvcc
SMPICC ?= smpicc

# $(call part,NAME,SOURCES)
define part
$(PARTS)/$1.o: $(call objects,$2)
	mkdir -p $$(@D)
	$(LD) -r -o $$@ $$^
endef

runner = $(addprefix common/runner/,$1)
$(eval $(call part,runner,$(call runner,main.c reports.c debugged.c instruments.c guard.c crash.c program/stalls.c)))
$(eval $(call part,defaults,$(call runner,host_defaults.c)))
$(eval $(call part,cpu,$(call runner,host_cpu.c sampler.c)))
$(eval $(call part,memory,common/checkers/memory/memory.c))
$(eval $(call part,races,$(addprefix common/checkers/openmp/,races.c ordering.c flushes.c cores.c archer.c)))
$(eval $(call part,races_gomp,$(addprefix common/checkers/openmp/,races.c ordering.c flushes.c cores.c gomp.c gomp_tasks.c \
    gomp_leagues.c)))
$(eval $(call part,trace,$(addprefix common/checkers/,cache/trace.c cache/cache.c cache/false_sharing.c events/site_counts.c \
                                                  openmp/lockstep.c openmp/tracer.c memory/heap.c openmp/openmp.c openmp/cores.c)))
$(eval $(call part,coverage,$(addprefix common/checkers/,coverage/arcs.c events/site_counts.c openmp/cores.c)))
$(eval $(call part,teams,$(addprefix common/checkers/openmp/,teams.c team_times.c cores.c)))
$(eval $(call part,mpi,$(call runner,host_mpi.c sampler.c)))
$(eval $(call part,mpi-excuses,common/checkers/mpi/watch_mpich.c))
$(eval $(call part,watch,$(sort $(wildcard common/checkers/mpi/watch*.c)) $(call runner,mpi_refusals.c)))
HARNESS += $(BASE_LIB) $(patsubst %,$(PARTS)/%.o,runner defaults cpu memory races races_gomp trace coverage teams)

# What a whole program, which has its own main, is linked with in place of the runner.
$(eval $(call part,program,$(call runner,program/start.c program/files.c reports.c debugged.c guard.c crash.c host_defaults.c)))
$(eval $(call part,program-mpi,$(call runner,program/ranks.c) $(sort $(wildcard common/checkers/mpi/watch*.c))))
$(eval $(call part,program-threads,$(call runner,program/stalls.c)))
HARNESS += $(PARTS)/program.o $(PARTS)/program-threads.o

EMULATOR_HOST := $(call objects,$(call runner,host_emulator.c budget.c host_defaults.c))

$(BUILD)/tests/harness: $(call objects,$(call runner,budget.c))

# A program has one table of listeners, however many checkers it has.
$(BASE_LIB): $(call objects,common/checkers/events/events.c common/checkers/events/owner_map.c)

$(BUILD)/lib/intrinsics.h: common/checkers/cache/intrinsics.h
	mkdir -p $(@D) && cp $< $@
$(BUILD)/lib/arcs.ld: common/checkers/coverage/arcs.ld
	mkdir -p $(@D) && cp $< $@
$(BUILD)/lib/mpi/mpi.h: common/checkers/mpi/include/mpi.h
	mkdir -p $(@D) && cp $< $@
HARNESS += $(BUILD)/lib/mpi/mpi.h $(BUILD)/lib/intrinsics.h $(BUILD)/lib/arcs.ld

# The hooks run for every memory access: without -fPIC, a thread's variable costs one instruction.
$(call objects,common/checkers/cache/trace.c common/checkers/openmp/lockstep.c): MORE_CFLAGS = -O2 -fno-pic

$(call objects,$(wildcard common/checkers/mpi/*.c) $(call runner,host_mpi.c mpi_refusals.c program/ranks.c)): COMPILER = $(MPICC)
# For editors: .clangd names this link to the folder of mpi.h. To make, a link is as old as that folder.
$(BUILD)/lib/mpi-include.made: $(MPI_FACT)
	mkdir -p $(@D) && ln -sfn "$$(echo '#include <mpi.h>' | $(MPICC) -M -x c - | tr ' ' '\n' | sed -n 's|/mpi\.h$$||p' | head -n 1)" $(@:.made=)
	touch $@
OPTIONAL += $(if $(call have,$(MPICC)),$(BUILD)/lib/mpi-include.made)
OPTIONAL += $(if $(call have,$(MPICC)),$(PARTS)/mpi.o $(PARTS)/watch.o $(PARTS)/mpi-excuses.o $(PARTS)/program-mpi.o)

# C files that include CUDA's headers, or SimGrid's mpi.h, are found by those compilers' drivers.
compile_cuda_c = mkdir -p $(@D) && $(NVCC) $(addprefix -Xcompiler=,$(KIT_CFLAGS) $(CFLAGS)) -x c -c $< -o $@
compile_simulated = mkdir -p $(@D) && $(SMPICC) $(KIT_CFLAGS) $(CFLAGS) -c $< -o $@
RUNNER_HEADERS := $(wildcard common/runner/*.h common/base/*.h common/finding/*.h common/finding/*.def)

$(PARTS)/gpu.o: common/runner/host_gpu.c $(RUNNER_HEADERS)
	$(compile_cuda_c)
OPTIONAL += $(if $(call have,$(NVCC)),$(PARTS)/gpu.o)

SIMULATED_OBJECTS := $(call objects,$(call runner,host_simulated.c simulated_collectives.c))
$(SIMULATED_OBJECTS): $(BUILD)/obj/%.o: %.c $(RUNNER_HEADERS)
	$(compile_simulated)
$(eval $(call part,simulated,$(call runner,host_simulated.c simulated_collectives.c)))
OPTIONAL += $(if $(call have,$(SMPICC)),$(PARTS)/simulated.o)

$(eval $(call part,described,$(call runner,binding_described.c)))
HARNESS += $(PARTS)/described.o

# A runner that only says whether a GPU works.
$(BUILD)/bin/gpu-probe: $(patsubst %,$(PARTS)/%.o,runner gpu defaults described) $(BASE_LIB)
	$(link_cuda)
OPTIONAL += $(if $(call have,$(NVCC)),$(BUILD)/bin/gpu-probe)
