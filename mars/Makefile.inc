lib_LIBRARIES = libredbreed-mars.a
marsincludedir = $(includedir)/redbreed/mars
marsinclude_HEADERS = mars/bans.h mars/error.h mars/instruction.h mars/opcodes.def \
	mars/rules.h mars/warrior.h
libredbreed_mars_a_SOURCES = mars/bans.c mars/description.c mars/error.c mars/formula.c \
	mars/instruction.c mars/legality.c mars/rules.c mars/warrior.c

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = mars/redbreed-mars.pc

include mars/assembler/Makefile.inc
include mars/engine/Makefile.inc
include mars/gpu/Makefile.inc
