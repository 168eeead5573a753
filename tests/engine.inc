include evolver/scoring/Makefile.inc
