/* Finds the source that a bred warrior is best written in, and the seed that it came from. */
#pragma once

#include <glib.h>

#include "mars/rules.h"
#include "mars/warrior.h"

/* What a run started from. Borrows all that it points at; a zeroed one has nothing. */
typedef struct {
    GVariant *blueprints; /* EVO_BLUEPRINTS_TYPE */
    gboolean tuning;      /* `blueprints` is the one source that is tuned */
    const GPtrArray *seeds;
    const GPtrArray *seed_texts; /* each seed's source; NULL or empty where it was not kept */
    const GPtrArray *hill;       /* gives no code, but the warrior may be like one of it */
} EvoOrigins;

/* "NAME by AUTHOR", or the file's name if the seed has none. The caller frees it. */
char *evo_seed_credit(const MarsWarrior *seed);

/* Whether `names` (may be NULL) has that name. */
gboolean evo_seed_is_named(const MarsWarrior *seed, char *const *names);

/* The seeds that `credits` name, or the original of a tuning. */
GPtrArray *evo_origins_seeds(const EvoOrigins *origins, const MarsRules *rules, GStrv credits);

/* A source for `warrior`: that of its recipe or of a credited seed, whichever is closest, with the
 * changes written in. `recipe` and `credits` may be NULL. Returns NULL if there is no such source,
 * or if little of it is left; the source of a tuning is used however little that is. */
GBytes *evo_origins_source(const EvoOrigins *origins, const MarsRules *rules,
                           const MarsWarrior *warrior, const char *recipe, GStrv credits);
