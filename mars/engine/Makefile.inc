marsinclude_HEADERS += mars/battle.h mars/reference.h mars/simulator.h
libredbreed_mars_a_SOURCES += \
	mars/engine/battle.c \
	mars/engine/engine.h \
	mars/engine/placement.c mars/engine/placement.h \
	mars/engine/pspace.c mars/engine/pspace.h \
	mars/engine/reference.c \
	mars/engine/simulator.c
