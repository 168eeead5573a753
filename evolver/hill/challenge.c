/* A challenge from start to end. Its battles are fought outside any transaction, so they keep
 * nobody waiting; one transaction then makes the whole change to the hill. */
#include "evolver/export/privacy.h"
#include "evolver/export/redcode.h"
#include "evolver/hill/pairings.h"
#include "evolver/hill/verdict.h"

enum { MOST_STRATEGY_LINES = 100 };

/* What follows ";KEYWORD" on each such line of `source`. */
static GPtrArray *header_lines(const char *source, const char *keyword)
{
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    const gsize length = strlen(keyword);
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        evo_line_make_public(*line);
        const char *text = g_strstrip(*line);
        /* The keyword touches the semicolon: "; kill the imps" is a comment. */
        if (*text == ';' && g_ascii_strncasecmp(text + 1, keyword, length) == 0 &&
            (text[1 + length] == '\0' || g_ascii_isspace(text[1 + length]))) {
            g_ptr_array_add(found, evo_redcode_field(text + 1 + length));
        }
    }
    return found;
}

/* The code is written anew, because a source can assemble differently for another reader (by
 * ROUNDS or WARRIORS), and can hold a ;password. */
static char *member_text(const MarsRules *rules, const EvoChallenger *challenger,
                         const char *source)
{
    g_autofree char *head = evo_redcode_head(rules, challenger->name, challenger->author);
    GString *text = g_string_new(head);
    g_autoptr(GPtrArray) strategy = header_lines(source, "strategy");
    for (guint i = 0; i < MIN(strategy->len, MOST_STRATEGY_LINES); i++) {
        g_string_append_printf(text, ";strategy %s\n", (const char *)strategy->pdata[i]);
    }
    g_autofree char *body = evo_redcode_body(challenger->warrior, rules);
    return g_string_free(g_string_append(text, body), FALSE);
}

/* What a challenge has yet to play: pairings or melees, by the kind of hill. */
typedef struct {
    GArray *pairings;
    EvoMeleeField *melees;
    guint count;
} Missing;

static void missing_clear(Missing *missing)
{
    g_clear_pointer(&missing->pairings, g_array_unref);
    g_clear_pointer(&missing->melees, evo_melee_field_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Missing, missing_clear)

/* Reaches the verdict if every result is in the cache, and otherwise says which are not. */
static gboolean try_verdict(const EvoHill *hill, const EvoChallenger *challenger,
                            EvoVerdict **verdict, Missing *missing, GError **error)
{
    g_autoptr(EvoTransaction) transaction = evo_transaction_write(hill->database);
    g_autoptr(GPtrArray) members = evo_ledger_members(hill);
    g_autoptr(EvoContender) newcomer =
        evo_contender_of(challenger, evo_ledger_challenges(hill->database) + 1);
    if (evo_hill_is_melee(hill)) {
        missing->melees = evo_melee_field_new(hill, members, challenger->warrior);
        missing->count = evo_melee_field_missing(missing->melees);
    } else {
        missing->pairings = evo_pairings_missing(hill, newcomer, challenger->warrior, members);
        missing->count = missing->pairings->len;
    }
    if (missing->count == 0) {
        *verdict = evo_verdict_reach(hill, challenger, members, missing->melees);
    }
    return evo_transaction_commit(transaction, error);
}

static EvoVerdict *fight(EvoHill *hill, const EvoChallenger *challenger, guint threads,
                         const atomic_bool *stop, GError **error)
{
    /* Others may join the hill during the battles, and then there are more to fight. */
    for (guint fought = 0; evo_pairings_go_on(hill, stop, error);) {
        g_autoptr(EvoVerdict) verdict = NULL;
        g_auto(Missing) missing = {0};
        if (!try_verdict(hill, challenger, &verdict, &missing, error)) {
            return NULL;
        }
        if (verdict != NULL) {
            verdict->fought = fought;
            return evo_hill_mend(hill, verdict->warnings, error) ? g_steal_pointer(&verdict) : NULL;
        }
        if (!(missing.melees != NULL
                  ? evo_melee_field_play(missing.melees, threads, stop, error)
                  : evo_pairings_play(hill, missing.pairings, threads, stop, error))) {
            return NULL;
        }
        fought += missing.count;
    }
    return NULL;
}

/* `text`, or `fallback` where a header line would be left blank. */
static char *field_or(const char *text, const char *fallback)
{
    g_autofree char *field = evo_redcode_field(text);
    return g_strdup(*field != '\0' ? field : fallback);
}

EvoVerdict *evo_hill_challenge(EvoHill *hill, const MarsWarrior *warrior, const char *source,
                               guint threads, const atomic_bool *stop, GError **error)
{
    g_autofree char *name = field_or(warrior->name, "Unknown");
    g_autofree char *author = field_or(warrior->author, "Anonymous");
    g_autoptr(GPtrArray) kills = header_lines(source, "kill");
    EvoChallenger challenger = {warrior, name, author, NULL, kills};
    g_autofree char *text = member_text(&hill->settings.rules, &challenger, source);
    challenger.text = text;
    return fight(hill, &challenger, threads, stop, error);
}

EvoVerdict *evo_hill_submit(EvoHill *hill, const EvoEntry *entry, guint threads,
                            const atomic_bool *stop, GError **error)
{
    g_autoptr(MarsWarrior) warrior = mars_warrior_copy(entry->warrior);
    g_free(warrior->name);
    g_free(warrior->author);
    warrior->name = evo_entry_name(entry);
    warrior->author = g_strdup(evo_entry_author(entry));
    g_autofree char *text = evo_entry_text(entry);
    return evo_hill_challenge(hill, warrior, text, threads, stop, error);
}
