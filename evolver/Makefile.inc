noinst_LIBRARIES = libevolver.a
libevolver_a_SOURCES =

include evolver/base/Makefile.inc
include evolver/collection/Makefile.inc
include evolver/task/Makefile.inc
include evolver/analysis/Makefile.inc
include evolver/blueprint/Makefile.inc
include evolver/recipe/Makefile.inc
include evolver/tuning/Makefile.inc
include evolver/rewrite/Makefile.inc
include evolver/export/Makefile.inc
include evolver/evaluation/Makefile.inc
include evolver/exec/Makefile.inc
include evolver/genetics/Makefile.inc
include evolver/search/Makefile.inc
include evolver/synthesis/Makefile.inc
include evolver/storage/Makefile.inc
include evolver/ranking/Makefile.inc
include evolver/hill/Makefile.inc
include evolver/viewer/Makefile.inc
include evolver/report/Makefile.inc
include evolver/sweep/Makefile.inc
include evolver/run/Makefile.inc
include evolver/cli/Makefile.inc
