libevolver_a_SOURCES += \
	evolver/rewrite/amend.c evolver/rewrite/amend.h \
	evolver/rewrite/ancestor.c evolver/rewrite/ancestor.h \
	evolver/rewrite/compose.c evolver/rewrite/compose.h \
	evolver/rewrite/correspondence.c evolver/rewrite/correspondence.h \
	evolver/rewrite/diff.c evolver/rewrite/diff.h \
	evolver/rewrite/prune.c evolver/rewrite/prune.h \
	evolver/rewrite/quickscan.c evolver/rewrite/quickscan.h \
	evolver/rewrite/repair.c evolver/rewrite/repair.h \
	evolver/rewrite/script.c evolver/rewrite/script.h
