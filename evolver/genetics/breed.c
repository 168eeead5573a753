#include "evolver/genetics/breed.h"

#include "evolver/base/profile.h"

typedef enum { EDIT, RESHAPE, DESIGN, GRAFT } Kind;

static const struct {
    gboolean (*apply)(EvoDraft *draft);
    const char *name;
    Kind kind;
    EvoLocusKind locus;
    gsize weight; /* its offset in EvoParameters */
} operators[] = {
#define EVO_OPERATOR(function, name, kind, locus)                                                  \
    {evo_##function, name, kind, EVO_LOCUS_##locus, offsetof(EvoParameters, weight_##function)},
#include "evolver/genetics/operators.def"
#undef EVO_OPERATOR
};

G_STATIC_ASSERT(EVO_OPERATOR_COUNT <= 32);

const char *evo_operator_name(EvoOperator which)
{
    return operators[which].name;
}

EvoLocusKind evo_operator_locus(EvoOperator which)
{
    return operators[which].locus;
}

double evo_operator_weight(const EvoBreeder *breeder, EvoOperator which, gboolean has_recipe)
{
    const double factors[] = {
        [EDIT] = has_recipe ? breeder->polish : 1,
        [RESHAPE] = has_recipe ? breeder->reshape : 1,
        [DESIGN] = has_recipe ? 1 : 0,
        [GRAFT] = breeder->graft,
    };
    return breeder->weights[which] * factors[operators[which].kind];
}

static gboolean fits(EvoOperator which, const EvoLocus *locus)
{
    return locus == NULL || (operators[which].locus == locus->kind &&
                             (locus->kind != EVO_LOCUS_WHOLE || locus->index == which));
}

/* Returns the operator's bit, or none if it did not apply. */
static EvoOperatorSet apply_one(const EvoBreeder *breeder, EvoDraft *draft)
{
    const gboolean has_recipe = draft->child->recipe != NULL;
    double weights[EVO_OPERATOR_COUNT];
    for (guint i = 0; i < EVO_OPERATOR_COUNT; i++) {
        weights[i] = fits(i, draft->locus) ? evo_operator_weight(breeder, i, has_recipe) : 0;
    }
    const EvoOperator drawn = evo_rng_weighted(draft->rng, weights, EVO_OPERATOR_COUNT);
    return weights[drawn] > 0 && operators[drawn].apply(draft) ? 1U << drawn : 0;
}

EvoIndividual *evo_breed(const EvoBreeder *breeder, const EvoIndividual *parent, const uint8_t *use,
                         const EvoLocus *locus, EvoRng *rng, EvoOperatorSet *applied)
{
    const EvoParameters *parameters = breeder->parameters;
    g_autoptr(EvoIndividual) child = evo_individual_clone(parent);
    EvoDraft draft = {breeder->rules, parameters, breeder->library, breeder->donors, use, rng,
                      child,          locus};
    *applied = 0;
    do {
        *applied |= apply_one(breeder, &draft);
    } while (locus == NULL &&
             evo_rng_chance(rng, child->recipe != NULL ? parameters->another_design_chance
                                                       : parameters->another_edit_chance));

    /* Operators that copy or pad code may bring in what is banned. */
    if (mars_warrior_same_code(child->warrior, parent->warrior) ||
        !mars_rules_check_bans(breeder->rules, child->warrior, NULL) ||
        evo_is_suicide(breeder->rules, child->warrior)) {
        return NULL;
    }
    return g_steal_pointer(&child);
}

GStrv evo_operator_set_names(EvoOperatorSet set)
{
    GStrv names = g_new0(char *, 1);
    for (guint i = 0; i < EVO_OPERATOR_COUNT; i++) {
        if ((set >> i & 1) != 0) {
            evo_names_add(&names, operators[i].name);
        }
    }
    return names;
}

EvoOperatorSet evo_operator_set_of(char *const *names)
{
    EvoOperatorSet set = 0;
    for (guint i = 0; i < EVO_OPERATOR_COUNT; i++) {
        set |= (EvoOperatorSet)g_strv_contains((const char *const *)names, operators[i].name) << i;
    }
    return set;
}

EvoIndividual *evo_heir_new(const EvoIndividual *parent, const EvoIndividual *child,
                            EvoOperatorSet applied, uint64_t generation)
{
    EvoIndividual *heir = evo_individual_copy(child);
    g_auto(GStrv) names = evo_operator_set_names(applied);
    g_strfreev(heir->changes);
    heir->changes = g_strdupv(parent->changes);
    evo_names_merge(&heir->changes, names);
    heir->steps = parent->steps + 1;
    heir->generation = generation;
    return heir;
}

void evo_operator_yields_credit(EvoOperatorYield *yields, EvoOperatorSet applied, double gain)
{
    const double share = 1.0 / MAX(__builtin_popcount(applied), 1);
    for (EvoOperatorSet left = applied; left != 0; left &= left - 1) {
        EvoOperatorYield *yield = &yields[__builtin_ctz(left)];
        yield->tries++;
        yield->gains += gain > 0;
        yield->points += share * MAX(gain, 0);
    }
}

void evo_operator_yields_add(EvoOperatorYield *yields, const EvoOperatorYield *more)
{
    for (guint i = 0; i < EVO_OPERATOR_COUNT; i++) {
        yields[i].tries += more[i].tries;
        yields[i].gains += more[i].gains;
        yields[i].points += more[i].points;
    }
}

void evo_operator_weights(const EvoParameters *parameters, double *weights)
{
    for (guint i = 0; i < EVO_OPERATOR_COUNT; i++) {
        weights[i] = G_STRUCT_MEMBER(double, parameters, operators[i].weight);
    }
}
