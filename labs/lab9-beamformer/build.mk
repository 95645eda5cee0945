# Lab 9's yardstick. Without -ffast-math, C checks each complex product for infinities.
CAPON_YARDSTICK := $(call objects,labs/lab9-beamformer/runner/yardstick.c)
$(CAPON_YARDSTICK): MORE_CFLAGS = -O3 -ffast-math

$(BUILD)/bin/yardstick-capon: $(CAPON_YARDSTICK) $(patsubst %,$(PARTS)/%.o,runner gpu defaults) $(BASE_LIB)
	$(link_cuda)
OPTIONAL += $(if $(call have,$(NVCC)),$(BUILD)/bin/yardstick-capon)
