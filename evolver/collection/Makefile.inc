libevolver_a_SOURCES += \
	evolver/collection/collection.c evolver/collection/collection.h \
	evolver/collection/document.c evolver/collection/document.h \
	evolver/collection/extract.c evolver/collection/extract.h \
	evolver/collection/finding.c evolver/collection/finding.h \
	evolver/collection/guess.c evolver/collection/guess.h \
	evolver/collection/html.c evolver/collection/html.h \
	evolver/collection/import.c evolver/collection/import.h \
	evolver/collection/limits.h \
	evolver/collection/line-kind.c evolver/collection/line-kind.h \
	evolver/collection/mime.c evolver/collection/mime.h \
	evolver/collection/text.c evolver/collection/text.h \
	evolver/collection/unpack.c evolver/collection/unpack.h \
	evolver/collection/walk.c evolver/collection/walk.h \
	evolver/collection/weights.c evolver/collection/weights.h
