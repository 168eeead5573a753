#include "evolver/hill/battles.h"

const char *evo_fate_name(EvoFate fate)
{
    static const char *const names[EVO_FATE_COUNT] = {"member", "failed", "pushed off", "retired",
                                                      "killed"};
    return names[fate];
}

/* All have played the same number of rounds. Of equals, the one that came first stands higher. */
static int by_points(gconstpointer left, gconstpointer right)
{
    const EvoContender *a = *(EvoContender *const *)left;
    const EvoContender *b = *(EvoContender *const *)right;
    if (a->tally.points != b->tally.points) {
        return a->tally.points > b->tally.points ? -1 : 1;
    }
    return (a->number > b->number) - (a->number < b->number);
}

static void rank_members(const EvoChallenge *challenge)
{
    g_ptr_array_sort(challenge->members, by_points);
    for (guint i = 0; i < challenge->members->len; i++) {
        ((EvoContender *)challenge->members->pdata[i])->rank = i + 1;
    }
}

static EvoTally result_of(const EvoChallenge *challenge, const EvoContender *a,
                          const EvoContender *b)
{
    EvoTally tally = {0};
    if (!evo_ledger_pair(challenge->hill, a, b, &tally)) {
        evo_database_damaged(challenge->hill->database, "the result of two members is missing");
    }
    return tally;
}

/* A warrior also fights itself, as on the public hills, so that all meet the same field. */
static void admit(const EvoChallenge *challenge, EvoContender *newcomer)
{
    if (evo_hill_is_melee(challenge->hill)) {
        g_ptr_array_add(challenge->members, newcomer);
        for (guint i = 0; i < challenge->members->len; i++) {
            EvoContender *member = challenge->members->pdata[i];
            evo_ledger_melee(challenge->hill, challenge->field, member->code, &member->tally);
        }
        return;
    }
    newcomer->tally = result_of(challenge, newcomer, newcomer);
    for (guint i = 0; i < challenge->members->len; i++) {
        EvoContender *member = challenge->members->pdata[i];
        const EvoTally own = result_of(challenge, newcomer, member);
        const EvoTally theirs = result_of(challenge, member, newcomer);
        evo_tally_add(&newcomer->tally, &own);
        evo_tally_add(&member->tally, &theirs);
    }
    g_ptr_array_add(challenge->members, newcomer);
}

/* The leaver keeps its last figures, and the others lose their duels against it. Melees stand until
 * the next challenge. */
static void dismiss(const EvoChallenge *challenge, guint index, EvoFate fate)
{
    EvoContender *leaver = g_ptr_array_steal_index(challenge->members, index);
    leaver->fate = fate;
    leaver->left = challenge->challenger.number;
    g_ptr_array_add(challenge->verdict->departed, leaver);
    for (guint i = 0; !evo_hill_is_melee(challenge->hill) && i < challenge->members->len; i++) {
        EvoContender *member = challenge->members->pdata[i];
        const EvoTally gone = result_of(challenge, member, leaver);
        member->tally.wins -= gone.wins;
        member->tally.ties -= gone.ties;
        member->tally.losses -= gone.losses;
        member->tally.points -= gone.points;
        member->tally.squares -= gone.squares;
    }
}

/* Returns how many of the author's members had that name, or one that begins so. */
static guint kill_matching(const EvoChallenge *challenge, const char *author, const char *name,
                           gboolean is_prefix)
{
    const guint before = challenge->members->len;
    for (guint i = before; i-- > 0;) {
        const EvoContender *member = challenge->members->pdata[i];
        if (g_str_equal(member->author, author) &&
            (is_prefix ? g_str_has_prefix(member->name, name) : g_str_equal(member->name, name))) {
            dismiss(challenge, i, EVO_FATE_KILLED);
        }
    }
    return before - challenge->members->len;
}

/* Authors write ";kill Hint" to remove "Hint Test v2", so a prefix is enough. But if a member has
 * exactly that name, only that one goes. */
static void obey_kill(const EvoChallenge *challenge, const char *author, const char *name)
{
    /* Every warrior without an ;author line is Anonymous, so one could kill another's entry. */
    if (g_str_equal(author, "Anonymous")) {
        g_ptr_array_add(challenge->verdict->warnings,
                        g_strdup("warning: ;kill is ignored without an ;author line"));
        return;
    }
    if (kill_matching(challenge, author, name, FALSE) == 0 &&
        kill_matching(challenge, author, name, TRUE) == 0 && *name != '\0') {
        g_ptr_array_add(
            challenge->verdict->warnings,
            g_strdup_printf("warning: ;kill %s: %s has no member of that name", name, author));
    }
}

static EvoContender *find_twin(const GPtrArray *members, const EvoContender *newcomer)
{
    for (guint i = 0; i < members->len; i++) {
        EvoContender *member = members->pdata[i];
        if (member->code == newcomer->code && g_str_equal(member->name, newcomer->name) &&
            g_str_equal(member->author, newcomer->author)) {
            return member;
        }
    }
    return NULL;
}

static void grow_older(const EvoChallenge *challenge)
{
    const uint32_t max_age = challenge->hill->settings.max_age;
    for (guint i = challenge->members->len; i-- > 0;) {
        EvoContender *member = challenge->members->pdata[i];
        member->age++;
        if (max_age > 0 && member->age >= max_age) {
            dismiss(challenge, i, EVO_FATE_RETIRED);
        }
    }
}

/* Takes over `newcomer`, which ends among the members or the departed. */
static void hold_contest(const EvoChallenge *challenge, EvoContender *newcomer)
{
    admit(challenge, newcomer);
    rank_members(challenge);
    const guint field = challenge->members->len;
    const uint32_t size = challenge->hill->settings.size;
    if (size > 0 && field > size) {
        dismiss(challenge, field - 1,
                newcomer->rank == field ? EVO_FATE_FAILED : EVO_FATE_PUSHED_OFF);
    }
    if (newcomer->fate == EVO_FATE_MEMBER) {
        grow_older(challenge);
    }
}

EvoVerdict *evo_verdict_reach(EvoChallenge *challenge)
{
    const EvoHill *hill = challenge->hill;
    const EvoContender *challenger = &challenge->challenger;
    GPtrArray *members = challenge->members;
    EvoVerdict *verdict = challenge->verdict = g_new0(EvoVerdict, 1);
    verdict->departed = g_ptr_array_new_with_free_func(g_free);
    verdict->warnings = g_ptr_array_new_with_free_func(g_free);

    /* The ;kill lines are applied first, so they free places and cannot remove the challenger. */
    for (guint i = 0; i < challenge->kills->len; i++) {
        obey_kill(challenge, challenger->author, challenge->kills->pdata[i]);
    }
    EvoContender *subject = find_twin(members, challenger);
    verdict->repeated = subject != NULL;
    if (!verdict->repeated) {
        subject = g_memdup2(challenger, sizeof *challenger);
        evo_ledger_add(hill->database, subject, challenge->warrior, challenge->text);
        hold_contest(challenge, subject);
    }
    rank_members(challenge);
    evo_ledger_update(hill, members);
    evo_ledger_update(hill, verdict->departed);

    verdict->challenger = g_memdup2(subject, sizeof *subject);
    verdict->field = MAX(members->len, subject->rank);
    g_ptr_array_remove(verdict->departed, subject);
    return verdict;
}

char *evo_verdict_summary(const EvoVerdict *verdict)
{
    const EvoContender *challenger = verdict->challenger;
    const char *outcome = verdict->repeated ? "is already in" : "takes";
    if (challenger->fate == EVO_FATE_FAILED) {
        outcome = "fails its challenge, in";
    }
    GString *line = g_string_new(NULL);
    g_string_printf(line, "%s by %s %s place %u of %u", challenger->name, challenger->author,
                    outcome, challenger->rank, verdict->field);
    g_string_append_printf(line, " with %.2f", evo_tally_score(&challenger->tally));
    for (guint i = 0; i < verdict->departed->len; i++) {
        const EvoContender *leaver = verdict->departed->pdata[i];
        g_string_append_printf(line, "; %s is %s at age %u", leaver->name,
                               evo_fate_name(leaver->fate), leaver->age);
    }
    return g_string_free(line, FALSE);
}

void evo_verdict_free(EvoVerdict *verdict)
{
    g_free(verdict->challenger);
    g_ptr_array_unref(verdict->departed);
    g_ptr_array_unref(verdict->warnings);
    g_free(verdict);
}
