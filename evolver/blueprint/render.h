/* Writes a blueprint's source with its genes' values in place. */
#pragma once

#include "evolver/blueprint/genes.h"

typedef enum {
    EVO_RENDER_FAITHFUL, /* every byte but those that changed values call for */
    EVO_RENDER_CODE,     /* a plain number for every gene */
} EvoRenderStyle;

/* `genes` are settled. */
GBytes *evo_genes_render(const EvoGenes *genes, EvoRenderStyle style);
