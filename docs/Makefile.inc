dist_doc_DATA = README.md
manualdir = $(docdir)/docs
manual_DATA = docs/blueprints.md
exampledir = $(manualdir)/examples
example_DATA = docs/examples/duel.c
EXTRA_DIST += $(manual_DATA) $(example_DATA) docs/manual.sh docs/redbreed.1.in

man_MANS = redbreed.1
CLEANFILES += redbreed.1
redbreed.1: redbreed$(EXEEXT) docs/manual.sh docs/redbreed.1.in
	$(AM_V_GEN)$(SHELL) $(srcdir)/docs/manual.sh ./redbreed $(srcdir)/docs/redbreed.1.in >$@.new
	$(AM_V_at)mv $@.new $@
