libevolver_a_SOURCES += \
	evolver/source/amend.c evolver/source/amend.h \
	evolver/source/ancestor.c evolver/source/ancestor.h \
	evolver/source/compose.c evolver/source/compose.h \
	evolver/source/correspondence.c evolver/source/correspondence.h \
	evolver/source/credits.c evolver/source/credits.h \
	evolver/source/diff.c evolver/source/diff.h \
	evolver/source/entry.c evolver/source/entry.h \
	evolver/source/import.c evolver/source/import.h \
	evolver/source/mail.c evolver/source/mail.h \
	evolver/source/privacy.c evolver/source/privacy.h \
	evolver/source/prune.c evolver/source/prune.h \
	evolver/source/quickscan.c evolver/source/quickscan.h \
	evolver/source/redcode.c evolver/source/redcode.h \
	evolver/source/repair.c evolver/source/repair.h \
	evolver/source/script.c evolver/source/script.h
