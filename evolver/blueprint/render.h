/* Writes a blueprint's source with its genes' values in place. */
#pragma once

#include "evolver/blueprint/genes.h"

typedef enum {
    EVO_RENDER_FAITHFUL, /* every byte but those that changed values call for */
    EVO_RENDER_CODE,     /* a plain number for every gene */
} EvoRenderStyle;

/* `genes` are settled. */
GBytes *evo_genes_render(const EvoGenes *genes, EvoRenderStyle style);

/* The free line that a line of an outline, or a cell of its code, comes from. */
typedef struct {
    const EvoFreeLine *free_line; /* NULL for none */
    guint copy;
} EvoFreeCopy;

/* The live code of EVO_RENDER_CODE alone, which assembles several times faster. `origins` receives
 * an EvoFreeCopy for each line. The blueprint must be plain text whose comments mean nothing to the
 * assembler, as the built-in ones are. */
char *evo_genes_outline(const EvoGenes *genes, GArray *origins);

/* Appends `value` as it must be written in the place of the literal. */
void evo_literal_write(const EvoText *text, const EvoLiteral *literal, int64_t value, GString *out);
