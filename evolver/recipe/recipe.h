/* A recipe's text, read into its components. The text is a word for each component:
 *
 *     body=stone:step=3044,gate=-12 boot=boot-unrolled:away=2000
 *
 * A gene that is not given has its written value. A component without its slot takes the first
 * free one of its role. Runs store recipes, so this form only ever gains. */
#pragma once

#include "evolver/recipe/library.h"

typedef enum {
    EVO_SLOT_BODY,
    EVO_SLOT_BODY2,
    EVO_SLOT_BODY3,
    EVO_SLOT_BOOT,
    EVO_SLOT_BOOT2,
    EVO_SLOT_BOOT3,
    EVO_SLOT_QUICKSCAN,
    EVO_SLOT_DECOY,
    EVO_SLOT_SWITCH,
    EVO_SLOT_LAYOUT,
    EVO_SLOT_COUNT
} EvoSlot;

/* The bodies' slots come first, and their boots' follow in the same order. */
enum { EVO_MOST_BODIES = EVO_SLOT_BOOT };

/* A plain value that borrows its library. A slot is empty if it has no blueprint. */
typedef struct {
    const EvoLibrary *library;
    EvoGenes slots[EVO_SLOT_COUNT];
} EvoRecipe;

EvoRole evo_slot_role(EvoSlot slot);
const char *evo_slot_name(EvoSlot slot);

static inline EvoSlot evo_slot_boot_of(EvoSlot body)
{
    return (EvoSlot)(body + EVO_MOST_BODIES);
}

static inline EvoSlot evo_slot_body_of(EvoSlot boot)
{
    return (EvoSlot)(boot - EVO_MOST_BODIES);
}

static inline gboolean evo_recipe_has(const EvoRecipe *recipe, EvoSlot slot)
{
    return recipe->slots[slot].blueprint != NULL;
}

/* Whether a switch chooses among three bodies, and not two. */
gboolean evo_switch_takes_three(const EvoBlueprint *blueprint);

/* Whether the recipe has a third body just when it has a switch for one. */
gboolean evo_recipe_fits_switch(const EvoRecipe *recipe);

/* Leaves every slot empty. */
void evo_recipe_init(EvoRecipe *recipe, const EvoLibrary *library);

/* On success the genes are settled, and the components can be linked. */
gboolean evo_recipe_parse(EvoRecipe *recipe, const EvoLibrary *library, const char *text,
                          GError **error);
char *evo_recipe_format(const EvoRecipe *recipe);
