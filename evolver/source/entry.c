#include "evolver/source/entry.h"

#include <inttypes.h>

#include "evolver/blueprint/library.h"
#include "evolver/collection/extract.h"
#include "evolver/source/likeness.h"
#include "evolver/source/mail.h"
#include "evolver/source/redcode.h"
#include "evolver/task/measure.h"
#include "mars/assembler.h"

char *evo_entry_name(const EvoEntry *entry)
{
    if (entry->name != NULL) {
        return evo_redcode_short_field(entry->name, EVO_ENTRY_FIELD_BYTES);
    }
    /* Hills tell an author's entries apart by name, so different code gets a different one. */
    return g_strdup_printf("Redbreed %06" PRIx64, mars_warrior_hash(entry->warrior) >> 40);
}

const char *evo_entry_author(const EvoEntry *entry)
{
    return entry->author != NULL ? entry->author : "redbreed";
}

G_GNUC_PRINTF(2, 3) static void append_strategy(GString *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *words = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *field = evo_redcode_field(words);
    evo_mail_append_wrapped(text, ";strategy ", field);
}

static void append_score(GString *text, const char *title, const EvoScore *score, guint opponents)
{
    if (score->rounds == 0) {
        return;
    }
    const char *plural = opponents == 1 ? "" : "s";
    if (score->margin == 0) {
        append_strategy(text, "%s %.2f against %u warrior%s", title, score->score, opponents,
                        plural);
        append_strategy(text, "(exact: every position, %" PRIu64 " rounds)", score->rounds);
        return;
    }
    append_strategy(text, "%s %.2f +/- %.2f against %u warrior%s", title, score->score,
                    score->margin, opponents, plural);
    append_strategy(text, "(%d%% interval, %" PRIu64 " rounds)", EVO_CONFIDENCE_PERCENT,
                    score->rounds);
}

static guint count_changes(const MarsWarrior *before, const MarsWarrior *after)
{
    g_autoptr(GArray) edits = evo_edits_between(before, after);
    guint added = 0;
    for (guint i = 0; i < edits->len; i++) {
        added += g_array_index(edits, EvoEdit, i).added;
    }
    return MAX(added, edits->len - added);
}

/* The seed that the warrior is a copy or a near copy of, or NULL. */
static const MarsWarrior *find_model(const EvoEntry *entry, const GPtrArray *seeds)
{
    for (guint i = 0; i < seeds->len; i++) {
        if (mars_warrior_same_code(seeds->pdata[i], entry->warrior)) {
            return seeds->pdata[i];
        }
    }
    double likeness = 0;
    return seeds->len > 0 ? evo_nearest_seed(entry->warrior, seeds, entry->rules, &likeness) : NULL;
}

/* A warrior that is much as it was given is not called evolved, and nor is a tuned one. */
static void append_making(GString *text, const EvoEntry *entry)
{
    g_autoptr(GPtrArray) seeds = evo_origins_seeds(&entry->origins, entry->rules, entry->credits);
    const MarsWarrior *model = find_model(entry, seeds);
    const gboolean rewritten = model == NULL && entry->origins.tuning && seeds->len > 0;
    const MarsWarrior *seed = rewritten ? seeds->pdata[0] : model;
    if (seed == NULL) {
        append_strategy(text, "Evolved by redbreed, born in generation %" PRIu64,
                        entry->generation);
        return;
    }
    g_autofree char *credit = evo_seed_credit(seed);
    if (mars_warrior_same_code(seed, entry->warrior)) {
        append_strategy(text, "An unchanged copy of %s", credit);
        return;
    }
    append_strategy(text, "A %s copy of %s", rewritten ? "rewritten" : "near", credit);
    const guint changes = count_changes(seed, entry->warrior);
    const char *verb = entry->origins.tuning ? "Tuned" : "Changed";
    if (changes == 0) {
        append_strategy(text, "%s by redbreed, only in its start or its PIN", verb);
    } else {
        append_strategy(text, "%s by redbreed, in %u of %u instructions", verb, changes,
                        MAX(seed->length, entry->warrior->length));
    }
}

static void append_descent(GString *text, const EvoEntry *entry)
{
    append_making(text, entry);
    if (entry->recipe != NULL && !entry->origins.tuning) {
        g_autofree char *family = evo_recipe_family(entry->recipe);
        append_strategy(text, "Design: %s", family);
    }
    if (evo_redcode_preset(entry->rules) == NULL) {
        g_autofree char *rules = mars_rules_describe(entry->rules);
        append_strategy(text, "Bred for %s", rules);
    }
    for (char *const *name = entry->credits; name != NULL && *name != NULL; name++) {
        append_strategy(text, "Descends from %s", *name);
    }
}

/* A source may use ROUNDS, WARRIORS or pMARS's registers, which differ from battle to battle. It
 * may also mean one thing to pMARS 0.9.2 and another to 0.9.4. */
static gboolean assembles_on_any_hill(const char *text, const MarsWarrior *warrior,
                                      const MarsRules *rules)
{
    const MarsAssemblyOptions battles[] = {
        {.verbatim = TRUE},
        {.verbatim = TRUE, .warriors = rules->warriors, .rounds = EVO_HILL_ROUNDS, .later = TRUE},
    };
    MarsRules either = *rules;
    either.read_limit = either.write_limit = 0;
    for (guint i = 0; i < 2 * G_N_ELEMENTS(battles); i++) {
        either.dialect = i % 2 == 0 ? MARS_PMARS_092 : MARS_PMARS_094;
        g_autoptr(MarsWarrior) code =
            mars_assemble(text, strlen(text), &either, &battles[i / 2], NULL);
        if (code == NULL || !mars_warrior_same_code(code, warrior)) {
            return FALSE;
        }
    }
    return TRUE;
}

GBytes *evo_entry_source(const EvoEntry *entry)
{
    return evo_origins_source(&entry->origins, entry->rules, entry->warrior,
                              entry->recipe != NULL ? entry->recipe : entry->old_recipe,
                              entry->credits);
}

char *evo_entry_body(GBytes *source, const MarsWarrior *warrior, const MarsRules *rules)
{
    g_autofree char *body = source != NULL ? evo_mail_body(source, rules) : NULL;
    return body != NULL && assembles_on_any_hill(body, warrior, rules)
               ? g_steal_pointer(&body)
               : evo_redcode_body(warrior, rules);
}

static gboolean is_cross(const EvoEntry *entry)
{
    g_autoptr(GPtrArray) seeds = evo_origins_seeds(&entry->origins, entry->rules, entry->credits);
    return seeds->len > 1 && find_model(entry, seeds) == NULL;
}

/* A hill publishes ;strategy lines, and one seed's would misdescribe a cross of several. They may
 * give credit, so they stay as plain comments. */
static char *without_own_strategy(const char *body)
{
    g_autoptr(GRegex) mark =
        g_regex_new("^ *;strategy(?! Descends from )", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(mark, body, -1, 0, ";;", 0, NULL);
}

char *evo_entry_text(const EvoEntry *entry)
{
    g_autofree char *name = evo_entry_name(entry);
    g_autofree char *author =
        evo_redcode_short_field(evo_entry_author(entry), EVO_ENTRY_FIELD_BYTES);
    g_autofree char *head = evo_redcode_head(entry->rules, name, author);
    GString *text = g_string_new(head);
    if (entry->task != NULL) {
        const EvoMeasure measure = evo_measure_afresh(entry->task, entry->warrior);
        g_autofree char *result = evo_measure_describe(&measure);
        append_strategy(text, "Task: %s", entry->task->name);
        append_strategy(text, "It %s", result);
    } else {
        append_score(text, entry->is_weighted ? "Weighted score" : "Score", &entry->score,
                     entry->opponents);
        append_score(text, "Holdout", &entry->holdout, entry->holdout_opponents);
    }
    append_descent(text, entry);
    g_autoptr(GBytes) source = evo_entry_source(entry);
    g_autofree char *body = evo_entry_body(source, entry->warrior, entry->rules);
    g_autofree char *fitting = is_cross(entry) ? without_own_strategy(body) : g_strdup(body);
    return g_string_free(g_string_append(text, fitting), FALSE);
}
