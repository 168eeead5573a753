#include "evolver/export/entry.h"

#include <inttypes.h>

#include "evolver/collection/extract.h"
#include "evolver/export/mail.h"
#include "evolver/export/redcode.h"
#include "evolver/recipe/library.h"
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

/* Where a warrior's code came from. */
typedef struct {
    EvoShape *shape;
    GArray *credits;       /* EvoCredit */
    GStrv names;           /* of their seeds */
    GPtrArray *givers;     /* EvoShape: those seeds, or the original of a tuning */
    const EvoShape *model; /* the giver whose body it holds, or NULL */
} Descent;

static Descent trace_descent(const EvoEntry *entry)
{
    Descent descent = {.shape = evo_shape_new(entry->rules, entry->warrior)};
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    /* A blueprint may share a published warrior's numbers, and owe nothing to it as a seed. */
    descent.credits =
        evo_credits_find(descent.shape, entry->origins.seeds != NULL ? entry->origins.seeds : none,
                         entry->credits, entry->recipe != NULL, entry->rules->core_size);
    g_autoptr(GPtrArray) givers = evo_origins_seeds(&entry->origins, entry->rules, NULL);
    descent.names = g_new0(char *, descent.credits->len + 1);
    for (guint i = 0; i < descent.credits->len; i++) {
        const MarsWarrior *seed = g_array_index(descent.credits, EvoCredit, i).seed;
        descent.names[i] = evo_seed_credit(seed);
        g_ptr_array_add(givers, mars_warrior_ref(seed));
    }
    if (entry->origins.tuning && entry->credits != NULL) {
        /* However much has changed, it is still written in the original's source. */
        g_strfreev(descent.names);
        descent.names = g_strdupv(entry->credits);
    }
    descent.givers = evo_shapes_new(entry->rules, givers);
    descent.model = evo_find_held_body(descent.shape, descent.givers);
    return descent;
}

static void descent_clear(Descent *descent)
{
    evo_shape_free(descent->shape);
    g_array_unref(descent->credits);
    g_strfreev(descent->names);
    g_ptr_array_unref(descent->givers);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Descent, descent_clear)

GStrv evo_entry_credits(const EvoEntry *entry)
{
    if (entry->origins.tuning && entry->credits != NULL) {
        return g_strdupv(entry->credits);
    }
    if (entry->origins.seeds == NULL || entry->origins.seeds->len == 0) {
        return g_new0(char *, 1);
    }
    g_auto(Descent) descent = trace_descent(entry);
    return g_steal_pointer(&descent.names);
}

static gboolean is_near_copy(const Descent *descent)
{
    return descent->model != NULL && evo_are_near_copies(descent->shape, descent->model);
}

/* A warrior that is much as it was given is not called evolved, and nor is a tuned one. */
static void append_making(GString *text, const EvoEntry *entry, const Descent *descent)
{
    const gboolean is_tuned = entry->origins.tuning && descent->givers->len > 0;
    const EvoShape *model = is_tuned ? descent->givers->pdata[0] : descent->model;
    if (model == NULL) {
        append_strategy(text, "Evolved by redbreed, born in generation %" PRIu64,
                        entry->generation);
        return;
    }
    const MarsWarrior *seed = model->warrior;
    g_autofree char *credit = evo_seed_credit(seed);
    if (mars_warrior_same_code(seed, entry->warrior)) {
        append_strategy(text, "An unchanged copy of %s", credit);
        return;
    }
    const char *distant = is_tuned ? "A rewritten copy of" : "Holds the body of";
    append_strategy(text, "%s %s", is_near_copy(descent) ? "A near copy of" : distant, credit);
    const guint changes = count_changes(seed, entry->warrior);
    const char *verb = is_tuned ? "Tuned" : "Changed";
    if (changes == 0) {
        append_strategy(text, "%s by redbreed, only in its start or its PIN", verb);
    } else {
        append_strategy(text, "%s by redbreed, in %u of %u instructions", verb, changes,
                        MAX(seed->length, entry->warrior->length));
    }
}

static void append_likeness(GString *text, const EvoEntry *entry, const Descent *descent)
{
    if (entry->origins.hill == NULL || descent->model != NULL) {
        return;
    }
    g_autoptr(GPtrArray) members = evo_shapes_new(entry->rules, entry->origins.hill);
    const EvoShape *member = evo_find_held_body(descent->shape, members);
    if (member != NULL) {
        g_autofree char *credit = evo_seed_credit(member->warrior);
        append_strategy(text, "Has the design of %s", credit);
    }
}

static void append_gift(GString *text, const char *part, guint given, const MarsWarrior *whole)
{
    if (given > 0) {
        append_strategy(text, "(it gave %u of the %u instructions of the %s)", given, whole->length,
                        part);
    }
}

static void append_descent(GString *text, const EvoEntry *entry, const Descent *descent)
{
    append_making(text, entry, descent);
    append_likeness(text, entry, descent);
    if (entry->recipe != NULL && !entry->origins.tuning) {
        g_autofree char *family = evo_recipe_family(entry->recipe);
        append_strategy(text, "Design: %s", family);
    }
    if (evo_redcode_preset(entry->rules) == NULL) {
        g_autofree char *rules = mars_rules_describe(entry->rules);
        append_strategy(text, "Bred for %s", rules);
    }
    for (guint i = 0; descent->names[i] != NULL; i++) {
        append_strategy(text, "Descends from %s", descent->names[i]);
        if (i < descent->credits->len && (descent->credits->len > 1 || !is_near_copy(descent))) {
            const EvoCredit *credit = &g_array_index(descent->credits, EvoCredit, i);
            append_gift(text, "body", credit->body, descent->shape->body);
            append_gift(text, "opening", credit->opening, descent->shape->opening);
        }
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

static GBytes *find_source(const EvoEntry *entry, const Descent *descent)
{
    return evo_origins_source(&entry->origins, entry->rules, entry->warrior,
                              entry->recipe != NULL ? entry->recipe : entry->old_recipe,
                              descent->names);
}

GBytes *evo_entry_source(const EvoEntry *entry)
{
    g_auto(Descent) descent = trace_descent(entry);
    return find_source(entry, &descent);
}

char *evo_entry_body(GBytes *source, const MarsWarrior *warrior, const MarsRules *rules)
{
    g_autofree char *body = source != NULL ? evo_mail_body(source, rules) : NULL;
    return body != NULL && assembles_on_any_hill(body, warrior, rules)
               ? g_steal_pointer(&body)
               : evo_redcode_body(warrior, rules);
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
    g_auto(Descent) descent = trace_descent(entry);
    append_descent(text, entry, &descent);
    g_autoptr(GBytes) source = find_source(entry, &descent);
    g_autofree char *body = evo_entry_body(source, entry->warrior, entry->rules);
    const gboolean is_cross = descent.credits->len > 1 && !is_near_copy(&descent);
    g_autofree char *fitting = is_cross ? without_own_strategy(body) : g_strdup(body);
    return g_string_free(g_string_append(text, fitting), FALSE);
}
