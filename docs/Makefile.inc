dist_doc_DATA = README.md CHANGELOG.md
manualdir = $(docdir)/docs
manual_DATA = docs/blueprints.md docs/commands.md docs/contributing.md docs/exporting.md \
	docs/first-run.md docs/hill.md docs/how-it-works.md docs/installing.md docs/long-jobs.md \
	docs/redcode.md docs/report.png docs/run-format.md docs/settings.md docs/simulator.md \
	docs/benchmarks.md docs/core-war.md docs/ranking.md docs/watching.md docs/contests.md \
	docs/tasks.md docs/gpu.md docs/tuning.md docs/sweeping.md docs/viewer.png docs/recipes.md
exampledir = $(manualdir)/examples
example_DATA = docs/examples/duel.c
EXTRA_DIST += $(manual_DATA) $(example_DATA) docs/manual.sh docs/redbreed.1.in

man_MANS = redbreed.1
CLEANFILES += redbreed.1
redbreed.1: redbreed$(EXEEXT) docs/manual.sh docs/redbreed.1.in
	$(AM_V_GEN)$(SHELL) $(srcdir)/docs/manual.sh ./redbreed $(srcdir)/docs/redbreed.1.in >$@.new
	$(AM_V_at)mv $@.new $@
