/* A free line: an instruction with a ;@free mark, which makes genes of its opcode, modifier, modes
 * or numbers. A gene without a value leaves its part of the instruction as written. */
#pragma once

#include "evolver/blueprint/alleles.h"
#include "evolver/blueprint/blueprint.h"

/* Reads the instruction `code` on `line` and its mark. The caller is to add the line's genes next,
 * copy by copy, so that they have the indices from `first_gene` on. */
EvoFreeLine *evo_free_line_read(const EvoBlueprint *blueprint, guint line, const char *code,
                                const char *arguments, GError **error);

static inline gboolean evo_free_line_has(const EvoFreeLine *free_line, EvoFreePart part)
{
    return (free_line->parts >> part & 1) != 0;
}

/* Writes one copy, without a comment or a line end. `values` are those of all the genes. */
void evo_free_line_write(const EvoFreeLine *free_line, guint copy, const int64_t *values,
                         const MarsRules *rules, GString *out);

/* Turns the instruction that the line gives as written into the one that `evo_free_line_write`
 * would give. */
void evo_free_line_apply(const EvoFreeLine *free_line, guint copy, const int64_t *values,
                         const MarsRules *rules, MarsInstruction *cell);

/* Whether a gene of any copy has a value. */
gboolean evo_free_line_is_changed(const EvoFreeLine *free_line, const int64_t *values);

/* A value other than `old`, which may be EVO_UNSET. A number stays near it if `nearby` is set. */
int64_t evo_free_gene_draw(const EvoGene *gene, int64_t old, gboolean nearby,
                           const MarsRules *rules, EvoRng *rng);

/* `value` if the part can have it, and otherwise EVO_UNSET. */
int64_t evo_free_gene_check(EvoFreePart part, int64_t value);
