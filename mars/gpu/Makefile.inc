libredbreed_mars_a_SOURCES += mars/gpu/gpu.c mars/gpu/gpu.h

# The kernel is compiled by the device's driver, from these files in this order. Of the second group
# it needs only the enums.
kernel_start = mars/gpu/memory.cl
kernel_enums = mars/instruction.h mars/engine/lane-cell.h
kernel_code = mars/engine/multiply.h mars/engine/census-format.h mars/gpu/parcel-format.h \
	mars/engine/flag-step.h mars/engine/census-step.h mars/gpu/kernel.cl
EXTRA_DIST += mars/gpu/memory.cl mars/gpu/kernel.cl
CLEANFILES += kernel.cl kernel-source.c
kernel.cl: $(kernel_start) $(kernel_enums) mars/opcodes.def $(kernel_code) mars/gpu/Makefile.inc
	$(AM_V_GEN)(cd $(srcdir) && { cat $(kernel_start) && \
		$(AWK) '/^typedef enum/ { on = 1 } on { print } /^(typedef enum .*)?}/ { on = 0 }' $(kernel_enums) && \
		cat $(kernel_code); } | \
		sed -e '/^#include "mars\/opcodes.def"/r mars/opcodes.def' -e '/^#include/d' -e '/^#pragma once/d') >$@
kernel-source.c: kernel.cl
	$(AM_V_GEN){ echo 'const char MARS_KERNEL_SOURCE[] ='; \
		sed -e 's/[\\"?]/\\&/g' -e 's/.*/"&\\n"/' kernel.cl; echo ';'; } >$@

if HAVE_OPENCL
libredbreed_mars_a_SOURCES += \
	mars/gpu/device.c mars/gpu/device.h \
	mars/gpu/layout.c mars/gpu/layout.h \
	mars/gpu/opencl.h \
	mars/gpu/parcel.c mars/gpu/parcel.h mars/gpu/parcel-format.h \
	mars/gpu/proof.c mars/gpu/proof.h
nodist_libredbreed_mars_a_SOURCES = kernel-source.c
endif
