#include "evolver/collection/collection.h"

gboolean evo_collection_guess_rules(G_GNUC_UNUSED const char *const *paths,
                                    G_GNUC_UNUSED MarsRules *rules)
{
    return FALSE;
}
