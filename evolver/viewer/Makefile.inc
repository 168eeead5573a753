libevolver_a_SOURCES += \
	evolver/viewer/assets.h \
	evolver/viewer/frame.c evolver/viewer/frame.h \
	evolver/viewer/picture.c evolver/viewer/picture.h \
	evolver/viewer/recording.c evolver/viewer/recording.h \
	evolver/viewer/round-search.c evolver/viewer/round-search.h \
	evolver/viewer/trace.c evolver/viewer/trace.h \
	evolver/viewer/viewer.c evolver/viewer/viewer.h

# Styles and scripts are built into the program, so a page needs no installed file.
viewer_scripts = evolver/viewer/viewer-recording.js evolver/viewer/viewer-drawing.js \
	evolver/viewer/viewer-controls.js
page_assets = evolver/viewer/page.css evolver/viewer/viewer.css evolver/viewer/viewer.html \
	$(viewer_scripts)
nodist_libevolver_a_SOURCES = page-assets.c
EXTRA_DIST += $(page_assets)
CLEANFILES += page-assets.c
page-assets.c: $(page_assets) evolver/viewer/Makefile.inc
	$(AM_V_GEN)embed() { echo "const char $$1[] ="; shift; \
		sed -e 's/[\\"?]/\\&/g' -e 's/.*/"&\\n"/' "$$@"; echo ';'; }; \
	(cd $(srcdir) && echo '#include "evolver/viewer/assets.h"' && \
		embed EVO_PAGE_STYLE evolver/viewer/page.css && \
		embed EVO_VIEWER_STYLE evolver/viewer/viewer.css && \
		embed EVO_VIEWER_BODY evolver/viewer/viewer.html && \
		embed EVO_VIEWER_SCRIPT $(viewer_scripts)) >$@
