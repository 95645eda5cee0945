# Lab 8's yardstick. Without -ffast-math, C checks each complex product for infinities.
MANDELBROT_YARDSTICK := $(call objects,labs/lab8-mandelbrot/runner/yardstick.c)
$(MANDELBROT_YARDSTICK): MORE_CFLAGS = -O3 -ffast-math

$(BUILD)/bin/yardstick-mandelbrot: $(MANDELBROT_YARDSTICK) $(patsubst %,$(PARTS)/%.o,runner gpu defaults) $(BASE_LIB)
	$(link_cuda)
OPTIONAL += $(if $(call have,$(NVCC)),$(BUILD)/bin/yardstick-mandelbrot)
