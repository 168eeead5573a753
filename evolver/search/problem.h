/* What a search is asked: the rules, the warriors and the settings. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/blueprint/library.h"
#include "mars/rules.h"

typedef struct {
#define EVO_COUNT(field, fallback, least, most, help) uint64_t field;
#define EVO_NUMBER(field, fallback, least, most, help) double field;
#define EVO_SWITCH(field, help) gboolean field;
#include "evolver/search/settings.def"
#undef EVO_COUNT
#undef EVO_NUMBER
#undef EVO_SWITCH
} EvoSearchSettings;

EvoSearchSettings evo_search_settings_default(void);

/* Owns its arrays and its variant; none is NULL. */
typedef struct {
    MarsRules rules;
    EvoSearchSettings settings; /* more islands than lineages count as one for each lineage */
    uint64_t seed;
    GPtrArray *hill;      /* MarsWarrior; at least one */
    GPtrArray *holdout;   /* MarsWarrior */
    GPtrArray *seeds;     /* MarsWarrior; a resumed run may append more */
    GVariant *blueprints; /* EVO_BLUEPRINTS_TYPE */
    gboolean tuning;      /* `blueprints` is one user's source, and only its genes may change */
} EvoProblem;

/* Default settings, empty arrays and no blueprints. */
EvoProblem *evo_problem_new(const MarsRules *rules);
void evo_problem_free(EvoProblem *problem);

/* For sending to another process of the same build. Encoding returns a floating reference. */
GVariant *evo_problem_encode(const EvoProblem *problem);
EvoProblem *evo_problem_decode(GVariant *variant);

/* The library of its blueprints. */
EvoLibrary *evo_problem_library(const EvoProblem *problem, GError **error);

/* Whether warriors are so short that annealing finds strong ones from any start. */
gboolean evo_problem_is_small(const EvoProblem *problem);

/* The score that counts as one point does in a duel: melees score on a larger scale. */
double evo_problem_point(const EvoProblem *problem);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoProblem, evo_problem_free)
