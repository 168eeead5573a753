# front.c says why there are two programs.
bin_PROGRAMS += redbreed
redbreed_SOURCES = evolver/cli/front.c
redbreed_LDADD = libevolver.a libredbreed-mars.a $(GLIB_LIBS)
EXTRA_redbreed_DEPENDENCIES = redbreed-main$(EXEEXT)

pkglibexec_PROGRAMS += redbreed-main
redbreed_main_SOURCES = \
	evolver/cli/cmd-devices.c \
	evolver/cli/cmd-evolve.c \
	evolver/cli/cmd-resume.c \
	evolver/cli/cmd-status.c \
	evolver/cli/cmd-export.c \
	evolver/cli/cmd-report.c \
	evolver/cli/cmd-score.c \
	evolver/cli/cmd-rank.c \
	evolver/cli/cmd-watch.c \
	evolver/cli/cmd-sweep.c \
	evolver/cli/cmd-tune.c \
	evolver/cli/cmd-import.c \
	evolver/cli/cmd-hill.c \
	evolver/cli/cmd-blueprint.c \
	evolver/cli/field-options.c evolver/cli/field-options.h \
	evolver/cli/rank-output.c evolver/cli/rank.h \
	evolver/cli/rank-top.c \
	evolver/cli/score-comparison.c \
	evolver/cli/score-task.c \
	evolver/cli/score-sheet.c evolver/cli/score.h \
	evolver/cli/warrior-text.c evolver/cli/warrior-text.h \
	evolver/cli/commands.h evolver/cli/main.c

libevolver_a_SOURCES += \
	evolver/cli/battle-inputs.c \
	evolver/cli/battle-play.c \
	evolver/cli/battle-results.c evolver/cli/battle.h \
	evolver/cli/cmd-asm.c \
	evolver/cli/cmd-battle.c \
	evolver/cli/display.c evolver/cli/display.h \
	evolver/cli/history.c evolver/cli/history.h \
	evolver/cli/invocation.c evolver/cli/invocation.h \
	evolver/cli/option-files.c evolver/cli/option-files.h \
	evolver/cli/options.c evolver/cli/options.h \
	evolver/cli/outcome.c \
	evolver/cli/output.c evolver/cli/output.h \
	evolver/cli/program.c evolver/cli/program.h \
	evolver/cli/progress.c evolver/cli/progress.h \
	evolver/cli/reading.c evolver/cli/reading.h \
	evolver/cli/run-options.c evolver/cli/run-options.h \
	evolver/cli/tuned-source.c

completiondir = $(datadir)/bash-completion/completions
completion_DATA = completion/redbreed
EXTRA_DIST += evolver/cli/completion.bash
CLEANFILES += completion/redbreed
completion/redbreed: evolver/cli/completion.bash
	$(AM_V_GEN)$(MKDIR_P) completion && cp $(srcdir)/evolver/cli/completion.bash $@ && chmod u+w $@
