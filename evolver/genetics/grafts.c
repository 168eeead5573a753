/* Operators that give any warrior one of the library's components, or a part of a donor. */
#include "evolver/genetics/operators.h"
#include "evolver/recipe/graft.h"

/* Takes `grafted`, which may be NULL. */
static gboolean adopt_code(EvoDraft *draft, MarsWarrior *grafted)
{
    if (grafted == NULL) {
        return FALSE;
    }
    mars_warrior_unref(draft->child->warrior);
    draft->child->warrior = grafted;
    evo_draft_note_move(draft);
    return TRUE;
}

gboolean evo_add_quickscan(EvoDraft *draft)
{
    return adopt_code(draft,
                      evo_graft_quickscan(draft->library, draft->child->warrior, draft->rng));
}

gboolean evo_add_boot(EvoDraft *draft)
{
    return adopt_code(draft, evo_graft_boot(draft->library, draft->child->warrior, draft->rng));
}

/* No graft takes a donor's body. Every seed's family would soon hold the best seed's, and share
 * out the work that one family should have. The donor can take this warrior's quickscan instead. */
gboolean evo_take_quickscan(EvoDraft *draft)
{
    const EvoIndividual *donor = evo_draft_pick_donor(draft);
    if (donor == NULL ||
        !adopt_code(draft, evo_graft_quickscan_of(draft->library, draft->child->warrior,
                                                  donor->warrior, draft->rng))) {
        return FALSE;
    }
    evo_names_merge(&draft->child->credits, donor->credits);
    return TRUE;
}
