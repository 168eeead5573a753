libevolver_a_SOURCES += \
	evolver/report/section-task.c evolver/report/section-task.h \
	evolver/report/activity.c evolver/report/activity.h \
	evolver/report/assets.h \
	evolver/report/class.c evolver/report/class.h \
	evolver/report/class-summary.c evolver/report/class-summary.h \
	evolver/report/champion-entry.c evolver/report/champion-entry.h \
	evolver/report/first-champion.c evolver/report/first-champion.h \
	evolver/report/frame.c evolver/report/frame.h \
	evolver/report/layout.c evolver/report/layout.h \
	evolver/report/page.c evolver/report/page.h evolver/report/page-request.h \
	evolver/report/picture.c evolver/report/picture.h \
	evolver/report/recording.c evolver/report/recording.h \
	evolver/report/round-search.c evolver/report/round-search.h \
	evolver/report/viewer.c evolver/report/viewer.h \
	evolver/report/replay.c evolver/report/replay.h \
	evolver/report/trace.c evolver/report/trace.h \
	evolver/report/results.c evolver/report/results.h \
	evolver/report/section-battles.c evolver/report/section-battles.h \
	evolver/report/section-champion.c evolver/report/section-champion.h \
	evolver/report/section-opponents.c evolver/report/section-opponents.h \
	evolver/report/section-scores.c evolver/report/section-scores.h \
	evolver/report/section-search.c evolver/report/section-search.h \
	evolver/report/seed-summary.c evolver/report/seed-summary.h \
	evolver/report/team.c evolver/report/team.h \
	evolver/cli/output.c evolver/cli/output.h

# Styles and scripts are built into the program, so a page needs no installed file.
viewer_scripts = evolver/report/viewer-recording.js evolver/report/viewer-drawing.js \
	evolver/report/viewer-controls.js
page_assets = evolver/report/page.css evolver/report/viewer.css evolver/report/viewer.html \
	$(viewer_scripts)
nodist_libevolver_a_SOURCES = page-assets.c
EXTRA_DIST += $(page_assets)
CLEANFILES += page-assets.c
page-assets.c: $(page_assets) evolver/report/Makefile.inc
	$(AM_V_GEN)embed() { echo "const char $$1[] ="; shift; \
		sed -e 's/[\\"?]/\\&/g' -e 's/.*/"&\\n"/' "$$@"; echo ';'; }; \
	(cd $(srcdir) && echo '#include "evolver/report/assets.h"' && \
		embed EVO_PAGE_STYLE evolver/report/page.css && \
		embed EVO_VIEWER_STYLE evolver/report/viewer.css && \
		embed EVO_VIEWER_BODY evolver/report/viewer.html && \
		embed EVO_VIEWER_SCRIPT $(viewer_scripts)) >$@
