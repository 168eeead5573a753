#include "evolver/search/nomination.h"

#include "evolver/search/elites.h"
#include "evolver/search/strategy.h"

typedef struct {
    const EvoJudge *judge;
    gboolean seeded_only;
    double least_score; /* that a nominee may plausibly have */
    GPtrArray *nominee; /* an ancestry */
    double lower_bound; /* of its score */
} Ballot;

static void consider(Ballot *ballot, GPtrArray *ancestry, double score, double standard_error)
{
    if (score + standard_error > ballot->least_score &&
        (ballot->nominee == NULL || score - standard_error > ballot->lower_bound) &&
        (!ballot->seeded_only || evo_ancestry_is_seeded(ancestry)) &&
        evo_judge_would_try(ballot->judge, evo_ancestry_heir(ancestry)->warrior)) {
        ballot->nominee = ancestry;
        ballot->lower_bound = score - standard_error;
    }
}

void evo_nominate(EvoJudge *judge, const GArray *members, const GPtrArray *elites,
                  gboolean seeded_only, EvoRng *rng)
{
    const EvoScore held = evo_judge_held_score(judge);
    Ballot ballot = {
        .judge = judge,
        .seeded_only = seeded_only,
        .least_score = held.score - judge->parameters->nomination_margins * held.margin,
    };
    for (guint i = 0; i < members->len; i++) {
        const EvoMember *member = &g_array_index(members, EvoMember, i);
        if (member->is_chosen && (!seeded_only || evo_ancestry_is_seeded(member->ancestry))) {
            if (!mars_warrior_same_code(evo_ancestry_heir(member->ancestry)->warrior,
                                        evo_ancestry_heir(judge->champion->ancestry)->warrior)) {
                evo_judge_begin_succession(judge, member->ancestry, rng);
            }
            return;
        }
        if (member->is_confirmed && evo_judge_is_successor(judge, member->ancestry)) {
            evo_judge_begin_succession(judge, member->ancestry, rng);
            return;
        }
        if (member->is_scored) {
            consider(&ballot, member->ancestry, member->score, member->standard_error);
        }
    }
    /* An elite's lineage may have moved on while the judge was busy. */
    for (guint i = 0; i < elites->len; i++) {
        GPtrArray *ancestry = ((EvoElite *)elites->pdata[i])->ancestry;
        consider(&ballot, ancestry, evo_ancestry_heir(ancestry)->estimate, 0);
    }
    if (ballot.nominee != NULL) {
        evo_judge_begin_trial(judge, ballot.nominee, rng);
    }
}
