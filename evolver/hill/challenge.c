/* A challenge from start to end. Its battles are fought outside any transaction, so they keep
 * nobody waiting; one transaction then makes the whole change to the hill. */
#include <gio/gio.h>

#include "evolver/export/privacy.h"
#include "evolver/export/redcode.h"
#include "evolver/hill/battles.h"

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
static char *member_text(const EvoChallenge *challenge, const char *source)
{
    const MarsRules *rules = &challenge->hill->settings.rules;
    g_autofree char *head =
        evo_redcode_head(rules, challenge->challenger.name, challenge->challenger.author);
    GString *text = g_string_new(head);
    g_autoptr(GPtrArray) strategy = header_lines(source, "strategy");
    for (guint i = 0; i < MIN(strategy->len, MOST_STRATEGY_LINES); i++) {
        g_string_append_printf(text, ";strategy %s\n", (const char *)strategy->pdata[i]);
    }
    g_autofree char *body = evo_redcode_body(challenge->warrior, rules);
    return g_string_free(g_string_append(text, body), FALSE);
}

/* Returns the battles that are missing from the cache, and reaches the verdict if none is. */
static GArray *try_verdict(EvoChallenge *challenge, EvoVerdict **verdict, GError **error)
{
    g_autoptr(EvoTransaction) transaction = evo_transaction_write(challenge->hill->database);
    g_autoptr(GPtrArray) members = evo_ledger_members(challenge->hill);
    challenge->members = members;
    challenge->challenger.number = evo_ledger_challenges(challenge->hill->database) + 1;
    g_autoptr(GArray) missing = evo_battles_missing(challenge);
    if (missing->len == 0) {
        *verdict = evo_verdict_reach(challenge);
    }
    return evo_transaction_commit(transaction, error) ? g_steal_pointer(&missing) : NULL;
}

static EvoVerdict *fight(EvoHill *hill, const MarsWarrior *warrior, const char *name,
                         const char *author, const char *source, guint threads,
                         const atomic_bool *stop, GError **error)
{
    g_autoptr(GPtrArray) kills = header_lines(source, "kill");
    EvoChallenge challenge = {
        hill, {.code = (int64_t)mars_warrior_hash(warrior)}, warrior, .kills = kills};
    evo_contender_name(&challenge.challenger, name, author);
    g_autofree char *text = member_text(&challenge, source);
    challenge.text = text;
    /* Others may join the hill during the battles, and then there are more to fight. */
    for (guint fought = 0; stop == NULL || !atomic_load(stop);) {
        g_autoptr(EvoVerdict) verdict = NULL;
        g_autoptr(GArray) missing = try_verdict(&challenge, &verdict, error);
        if (missing != NULL && verdict != NULL) {
            verdict->fought = fought;
            return evo_hill_mend(hill, verdict->warnings, error) ? g_steal_pointer(&verdict) : NULL;
        }
        if (missing == NULL || !evo_battles_play(hill, missing, threads, stop, error)) {
            return NULL;
        }
        fought += missing->len;
    }
    if (evo_database_is_copy(hill->database)) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "the trial was interrupted");
    } else {
        g_set_error(
            error, G_IO_ERROR, G_IO_ERROR_CANCELLED,
            "the challenge was interrupted, and %s is as it was before it; send it again to "
            "go on from the battles already fought",
            hill->directory);
    }
    return NULL;
}

EvoVerdict *evo_hill_challenge(EvoHill *hill, const MarsWarrior *warrior, const char *source,
                               guint threads, const atomic_bool *stop, GError **error)
{
    return fight(hill, warrior, warrior->name, warrior->author, source, threads, stop, error);
}

EvoVerdict *evo_hill_submit(EvoHill *hill, const EvoEntry *entry, guint threads,
                            const atomic_bool *stop, GError **error)
{
    g_autofree char *name = evo_entry_name(entry);
    g_autofree char *text = evo_entry_text(entry);
    return fight(hill, entry->warrior, name, evo_entry_author(entry), text, threads, stop, error);
}
