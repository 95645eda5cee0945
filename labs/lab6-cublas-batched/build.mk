# Lab 6's yardstick.
$(PARTS)/yardstick-batched.o: labs/lab6-cublas-batched/runner/yardstick.c $(RUNNER_HEADERS)
	$(compile_cuda_c)

$(BUILD)/bin/yardstick-batched: $(patsubst %,$(PARTS)/%.o,yardstick-batched runner gpu defaults) $(BASE_LIB)
	$(call link_cuda,-lcublas)
OPTIONAL += $(if $(call have,$(NVCC)),$(BUILD)/bin/yardstick-batched)
