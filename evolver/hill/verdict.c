#include "evolver/hill/verdict.h"

typedef struct {
    const EvoHill *hill;
    const EvoMeleeField *melees; /* NULL on a hill of duels */
    int64_t number;
    GPtrArray *members;
    EvoVerdict *verdict;
} Challenge;

const char *evo_fate_name(EvoFate fate)
{
    static const char *const names[EVO_FATE_COUNT] = {"member", "failed", "pushed off", "retired",
                                                      "killed"};
    return names[fate];
}

double evo_contender_score(const EvoContender *contender)
{
    return evo_tally_score(&contender->tally);
}

EvoContender *evo_contender_of(const EvoChallenger *challenger, int64_t number)
{
    EvoContender *contender = g_new0(EvoContender, 1);
    contender->number = number;
    contender->name = g_strdup(challenger->name);
    contender->author = g_strdup(challenger->author);
    contender->code = (int64_t)mars_warrior_hash(challenger->warrior);
    return contender;
}

static EvoContender *copy_of(const EvoContender *contender)
{
    EvoContender *copy = g_memdup2(contender, sizeof *contender);
    copy->name = g_strdup(contender->name);
    copy->author = g_strdup(contender->author);
    return copy;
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

static void rank_members(const Challenge *challenge)
{
    g_ptr_array_sort(challenge->members, by_points);
    for (guint i = 0; i < challenge->members->len; i++) {
        ((EvoContender *)challenge->members->pdata[i])->rank = i + 1;
    }
}

static EvoTally result_of(const Challenge *challenge, const EvoContender *a, const EvoContender *b)
{
    EvoTally tally = {0};
    if (!evo_ledger_pair(challenge->hill, a, b, &tally)) {
        evo_database_damaged(challenge->hill->database, "the result of two members is missing");
    }
    return tally;
}

/* A warrior also fights itself, as on the public hills, so that all meet the same field. */
static void admit(const Challenge *challenge, EvoContender *newcomer)
{
    if (challenge->melees != NULL) {
        g_ptr_array_add(challenge->members, newcomer);
        evo_melee_field_score(challenge->melees, challenge->members);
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
static void dismiss(const Challenge *challenge, guint index, EvoFate fate)
{
    EvoContender *leaver = g_ptr_array_steal_index(challenge->members, index);
    leaver->fate = fate;
    leaver->left = challenge->number;
    g_ptr_array_add(challenge->verdict->departed, leaver);
    for (guint i = 0; challenge->melees == NULL && i < challenge->members->len; i++) {
        EvoContender *member = challenge->members->pdata[i];
        const EvoTally gone = result_of(challenge, member, leaver);
        member->tally.wins -= gone.wins;
        member->tally.ties -= gone.ties;
        member->tally.losses -= gone.losses;
        member->tally.points -= gone.points;
        member->tally.squares -= gone.squares;
    }
}

/* Returns how many of the author's members had a name that `matches`. */
static guint kill_matching(const Challenge *challenge, const char *author, const char *name,
                           gboolean (*matches)(const char *own, const char *name))
{
    const guint before = challenge->members->len;
    for (guint i = before; i-- > 0;) {
        const EvoContender *member = challenge->members->pdata[i];
        if (g_str_equal(member->author, author) && matches(member->name, name)) {
            dismiss(challenge, i, EVO_FATE_KILLED);
        }
    }
    return before - challenge->members->len;
}

static gboolean is_whole_name(const char *own, const char *name)
{
    return g_str_equal(own, name);
}

/* Authors write ";kill Hint" to remove "Hint Test v2", so a prefix is enough. But if a member has
 * exactly that name, only that one goes. */
static void obey_kill(const Challenge *challenge, const char *author, const char *name)
{
    /* Every warrior without an ;author line is Anonymous, so one could kill another's entry. */
    if (g_str_equal(author, "Anonymous")) {
        g_ptr_array_add(challenge->verdict->warnings,
                        g_strdup("warning: ;kill is ignored without an ;author line"));
        return;
    }
    if (kill_matching(challenge, author, name, is_whole_name) == 0 &&
        kill_matching(challenge, author, name, g_str_has_prefix) == 0 && *name != '\0') {
        g_ptr_array_add(
            challenge->verdict->warnings,
            g_strdup_printf("warning: ;kill %s: %s has no member of that name", name, author));
    }
}

static const EvoContender *find_twin(const GPtrArray *members, const EvoContender *newcomer)
{
    for (guint i = 0; i < members->len; i++) {
        const EvoContender *member = members->pdata[i];
        if (member->code == newcomer->code && g_str_equal(member->name, newcomer->name) &&
            g_str_equal(member->author, newcomer->author)) {
            return member;
        }
    }
    return NULL;
}

static void grow_older(const Challenge *challenge)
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
static void hold_contest(const Challenge *challenge, EvoContender *newcomer)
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

EvoVerdict *evo_verdict_reach(const EvoHill *hill, const EvoChallenger *challenger,
                              GPtrArray *members, const EvoMeleeField *melees)
{
    EvoVerdict *verdict = g_new0(EvoVerdict, 1);
    verdict->departed = evo_contender_array_new();
    verdict->warnings = g_ptr_array_new_with_free_func(g_free);
    const Challenge challenge = {hill, melees, evo_ledger_challenges(hill->database) + 1, members,
                                 verdict};
    EvoContender *newcomer = evo_contender_of(challenger, challenge.number);

    /* The ;kill lines are applied first, so they free places and cannot remove the challenger. */
    for (guint i = 0; i < challenger->kills->len; i++) {
        obey_kill(&challenge, challenger->author, challenger->kills->pdata[i]);
    }
    const EvoContender *subject = find_twin(members, newcomer);
    verdict->repeated = subject != NULL;
    if (verdict->repeated) {
        evo_contender_free(newcomer);
    } else {
        subject = newcomer;
        evo_ledger_add(hill->database, newcomer, challenger->warrior, challenger->text);
        hold_contest(&challenge, newcomer);
    }
    rank_members(&challenge);
    evo_ledger_update(hill, members);
    evo_ledger_update(hill, verdict->departed);

    verdict->challenger = copy_of(subject);
    verdict->field = MAX(members->len, subject->rank);
    g_ptr_array_remove(verdict->departed, (gpointer)subject);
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
    g_string_append_printf(line, " with %.2f", evo_contender_score(challenger));
    for (guint i = 0; i < verdict->departed->len; i++) {
        const EvoContender *leaver = verdict->departed->pdata[i];
        g_string_append_printf(line, "; %s is %s at age %u", leaver->name,
                               evo_fate_name(leaver->fate), leaver->age);
    }
    return g_string_free(line, FALSE);
}

void evo_verdict_free(EvoVerdict *verdict)
{
    evo_contender_free(verdict->challenger);
    g_ptr_array_unref(verdict->departed);
    g_ptr_array_unref(verdict->warnings);
    g_free(verdict);
}
