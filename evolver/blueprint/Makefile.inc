libevolver_a_SOURCES += \
	evolver/blueprint/alleles.c evolver/blueprint/alleles.h \
	evolver/blueprint/blueprint.c evolver/blueprint/blueprint.h \
	evolver/blueprint/expression.c evolver/blueprint/expression.h \
	evolver/blueprint/free-line.c evolver/blueprint/free-line.h \
	evolver/blueprint/genes.c evolver/blueprint/genes.h \
	evolver/blueprint/marks.c evolver/blueprint/marks.h \
	evolver/blueprint/parser.c evolver/blueprint/parser.h \
	evolver/blueprint/part.c evolver/blueprint/part.h \
	evolver/blueprint/render.c evolver/blueprint/render.h
