#include "evolver/search/nomination.h"

#include "evolver/search/strategy.h"

/* Among many young lines some are lucky, so members are compared by a cautious bound. */
static const double CAUTION_ERRORS = 2;

/* A member may contend while it is within this many margins of the champion. */
static const double NOMINATION_MARGINS = 0.5;

void evo_nominate(EvoJudge *judge, const GArray *members, gboolean seeded_only, EvoRng *rng)
{
    for (guint i = 0; i < members->len; i++) {
        evo_judge_note_estimate(judge, &g_array_index(members, EvoMember, i));
    }
    const EvoScore held = evo_judge_held_score(judge);
    const MarsWarrior *champion = evo_ancestry_heir(judge->champion->ancestry)->warrior;
    const EvoMember *nominee = NULL;
    for (guint i = 0; i < members->len; i++) {
        const EvoMember *member = &g_array_index(members, EvoMember, i);
        const MarsWarrior *warrior = evo_ancestry_heir(member->ancestry)->warrior;
        if (seeded_only && !evo_ancestry_is_seeded(member->ancestry)) {
            continue;
        }
        if (member->is_chosen) {
            if (!mars_warrior_same_code(warrior, champion)) {
                evo_judge_begin_succession(judge, member, rng);
            }
            return;
        }
        if (member->is_scored &&
            member->score + member->standard_error >
                held.score - NOMINATION_MARGINS * held.margin &&
            (nominee == NULL || member->score - CAUTION_ERRORS * member->standard_error >
                                    nominee->score - CAUTION_ERRORS * nominee->standard_error) &&
            evo_judge_would_try(judge, member)) {
            nominee = member;
        }
    }
    if (nominee != NULL) {
        evo_judge_begin_trial(judge, nominee, rng);
    }
}
