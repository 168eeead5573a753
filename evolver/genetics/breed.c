#include "evolver/genetics/breed.h"

#include "evolver/analysis/profile.h"

/* The chance of each further change to a child that is aimed at no locus. */
static const double ANOTHER_EDIT_CHANCE = 0.4;

static const struct {
    gboolean (*apply)(EvoDraft *draft);
    const char *name;
    EvoOperatorKind kind;
    EvoLocusKind locus;
    double weight;
} operators[] = {
#define EVO_OPERATOR(function, name, kind, locus, weight)                                          \
    {evo_##function, name, EVO_OPERATORS_##kind, EVO_LOCUS_##locus, weight},
#include "evolver/genetics/operators.def"
#undef EVO_OPERATOR
};

G_STATIC_ASSERT(EVO_OPERATOR_COUNT <= 32);

const char *evo_operator_name(EvoOperator which)
{
    return operators[which].name;
}

EvoOperatorSet evo_operators_of_kind(EvoOperatorKind kind)
{
    EvoOperatorSet set = 0;
    for (guint i = 0; i < EVO_OPERATOR_COUNT; i++) {
        set |= (EvoOperatorSet)(operators[i].kind == kind) << i;
    }
    return set;
}

static gboolean fits(EvoOperator which, const EvoDraft *draft)
{
    const EvoOperatorKind kind = operators[which].kind;
    if (draft->locus == NULL) {
        return kind == EVO_OPERATORS_EDIT || kind == EVO_OPERATORS_RESHAPE;
    }
    return operators[which].locus == draft->locus->kind &&
           (kind != EVO_OPERATORS_COMPONENT || draft->child->recipe != NULL);
}

/* Returns the operator's bit, or none if it did not apply. */
static EvoOperatorSet apply_one(EvoDraft *draft, EvoOperatorSet allowed)
{
    double weights[EVO_OPERATOR_COUNT];
    for (guint i = 0; i < EVO_OPERATOR_COUNT; i++) {
        weights[i] = (allowed >> i & 1) != 0 && fits(i, draft) ? operators[i].weight : 0;
    }
    const EvoOperator drawn = evo_rng_weighted(draft->rng, weights, EVO_OPERATOR_COUNT);
    return weights[drawn] > 0 && operators[drawn].apply(draft) ? 1U << drawn : 0;
}

EvoIndividual *evo_breed(const EvoBreeder *breeder, const EvoLocus *locus, EvoOperatorSet allowed,
                         EvoRng *rng, EvoOperatorSet *applied)
{
    const EvoIndividual *parent = breeder->parent;
    g_autoptr(EvoIndividual) child = evo_individual_clone(parent);
    EvoDraft draft = {breeder->rules,  breeder->library,
                      breeder->genome, breeder->donors,
                      breeder->use,    rng,
                      child,           locus};
    *applied = 0;
    do {
        *applied |= apply_one(&draft, allowed);
    } while (locus == NULL && evo_rng_chance(rng, ANOTHER_EDIT_CHANCE));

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

EvoIndividual *evo_heir_new(const EvoIndividual *child, EvoOperatorSet applied, uint64_t generation)
{
    EvoIndividual *heir = evo_individual_copy(child);
    g_auto(GStrv) names = evo_operator_set_names(applied);
    evo_names_merge(&heir->changes, names);
    heir->steps++;
    heir->generation = generation;
    return heir;
}
