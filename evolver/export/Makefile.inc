libevolver_a_SOURCES += \
	evolver/export/credits.c evolver/export/credits.h \
	evolver/export/entry.c evolver/export/entry.h \
	evolver/export/mail.c evolver/export/mail.h \
	evolver/export/privacy.c evolver/export/privacy.h \
	evolver/export/redcode.c evolver/export/redcode.h
