#include "evolver/viewer/viewer.h"

#include "evolver/analysis/class.h"
#include "evolver/base/json.h"
#include "evolver/blueprint/part.h"
#include "evolver/export/privacy.h"
#include "evolver/viewer/assets.h"
#include "evolver/viewer/frame.h"
#include "evolver/viewer/picture.h"
#include "evolver/viewer/recording.h"
#include "mars/assembler.h"

enum { MOST_LETTERS = 120 };

/* A user's text, made printable and cut short. The caller frees it. */
static char *brief_text(const char *text)
{
    g_autofree char *printable = g_strstrip(mars_printable(text));
    return g_utf8_substring(printable, 0, MIN(g_utf8_strlen(printable, -1), MOST_LETTERS));
}

static void set_text(JsonObject *object, const char *key, const char *text)
{
    g_autofree char *brief = brief_text(text);
    json_object_set_string_member(object, key, brief);
}

static void describe_line(JsonObject *object, const MarsInstruction *line, const MarsRules *rules)
{
    g_autofree char *text = mars_instruction_text(line, rules);
    text[strcspn(text, " ")] = '\0';
    const char modes[] = {MARS_MODE_SIGNS[line->a_mode], MARS_MODE_SIGNS[line->b_mode], '\0'};
    json_object_set_string_member(object, "operation", text);
    json_object_set_string_member(object, "modes", modes);
    json_object_set_int_member(object, "a", line->a);
    json_object_set_int_member(object, "b", line->b);
}

static void add_labels(JsonArray *lines, GHashTable *labels)
{
    /* Sorted, so that a cell with several labels always shows the same one. */
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(labels), (GCompareFunc)g_strcmp0);
    for (const GList *name = names; name != NULL; name = name->next) {
        const gint cell = GPOINTER_TO_INT(g_hash_table_lookup(labels, name->data));
        if (cell >= 0 && (guint)cell < json_array_get_length(lines)) {
            set_text(json_array_get_object_element(lines, (guint)cell), "label", name->data);
        }
    }
}

static void add_source(JsonArray *lines, const MarsWarrior *warrior, const char *source,
                       const MarsRules *rules)
{
    g_autoptr(GArray) origins = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GHashTable) labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    MarsAssemblyOptions options = evo_hill_assembly(rules);
    options.origins = origins;
    options.labels = labels;
    g_autoptr(MarsWarrior) assembled = mars_assemble(source, strlen(source), rules, &options, NULL);
    if (assembled == NULL || assembled->length != warrior->length) {
        return;
    }
    add_labels(lines, labels);
    g_auto(GStrv) texts = g_strsplit(source, "\n", -1);
    const guint text_count = g_strv_length(texts);
    for (guint i = 0; i < MIN(origins->len, warrior->length); i++) {
        const uint32_t number = g_array_index(origins, uint32_t, i);
        if (number >= 1 && number <= text_count) {
            evo_line_make_public(texts[number - 1]);
            set_text(json_array_get_object_element(lines, i), "source",
                     g_strdelimit(texts[number - 1], "\t", ' '));
        }
    }
}

static void describe_warrior(JsonObject *object, const EvoReplay *replay, guint index,
                             const char *source)
{
    const MarsWarrior *warrior = replay->warriors[index];
    const EvoClass class = evo_class_of(replay->rules, warrior);
    set_text(object, "name", evo_page_warrior_name(warrior));
    json_object_set_string_member(object, "class", evo_class_name(&class));
    json_object_set_string_member(object, "colour", evo_picture_colour(index));
    json_object_set_int_member(object, "position", replay->positions[index]);
    JsonArray *lines = evo_json_set_array(object, "lines");
    for (uint32_t i = 0; i < warrior->length; i++) {
        describe_line(evo_json_add_object(lines), &warrior->code[i], replay->rules);
    }
    if (source != NULL) {
        add_source(lines, warrior, source, replay->rules);
    }
}

static char *round_json(const EvoReplay *replay, const char *const *sources, EvoReplayEnd *end)
{
    JsonObject *object = json_object_new();
    *end = evo_record_round(replay, object);
    json_object_set_int_member(object, "coreSize", replay->rules->core_size);
    const MarsInstruction empty = mars_rules_empty_cell(replay->rules);
    describe_line(evo_json_set_object(object, "emptyLine"), &empty, replay->rules);
    JsonArray *warriors = evo_json_set_array(object, "warriors");
    for (guint i = 0; i < replay->count; i++) {
        JsonObject *warrior = evo_json_add_object(warriors);
        describe_warrior(warrior, replay, i, sources[i]);
        json_object_set_int_member(warrior, "lastProcesses", end->processes[i]);
    }
    /* Without a '<', no name or comment can end the element that holds the JSON. */
    g_autofree char *json = evo_json_text(object, FALSE);
    GString *safe = g_string_new(json);
    g_string_replace(safe, "<", "\\u003c", 0);
    return g_string_free(safe, FALSE);
}

static char *name_of(const EvoReplay *replay, guint index)
{
    return brief_text(evo_page_warrior_name(replay->warriors[index]));
}

static char *title_of(const EvoReplay *replay)
{
    g_autofree char *first = name_of(replay, 0);
    if (replay->count != 2) {
        return replay->count == 1 ? g_strdup_printf("%s alone", first)
                                  : g_strdup_printf("%s in a melee of %u", first, replay->count);
    }
    g_autofree char *second = name_of(replay, 1);
    return g_strdup_printf("%s against %s", first, second);
}

static void append_outcome(GString *page, const EvoReplay *replay, const EvoReplayEnd *end)
{
    const int survivors = __builtin_popcountll(end->survivors);
    if (replay->count == 1) {
        evo_markup(page, "It %s cycle %u.", survivors > 0 ? "is alive after" : "dies in",
                   end->cycles);
    } else if (survivors == 1) {
        g_autofree char *winner = name_of(replay, (guint)__builtin_ctzll(end->survivors));
        evo_markup(page, "%s wins in cycle %u.", winner, end->cycles);
    } else if (replay->count == 2) {
        evo_markup(page, "A tie after %u cycles.", end->cycles);
    } else {
        evo_markup(page, "%d are alive after %u cycles.", survivors, end->cycles);
    }
}

static void append_header(GString *page, const EvoChosenRound *round, const char *title,
                          const EvoReplayEnd *end)
{
    g_autofree char *rules = mars_rules_describe(round->replay.rules);
    evo_markup(page, "<header><p class=\"brand\">redbreed watch</p><h1>%s</h1><p class=\"note\">",
               title);
    append_outcome(page, &round->replay, end);
    if (round->match_round > 1) {
        evo_markup(page, " This is round %u of a match, with the P-space of those before.",
                   round->match_round);
    }
    evo_markup(page, " Rules: %s.</p></header>\n", rules);
}

/* The page's policy allows this script and no other. */
static char *script_policy(void)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    guint8 digest[32];
    gsize size = sizeof digest;
    g_checksum_update(checksum, (const guchar *)EVO_VIEWER_SCRIPT, -1);
    g_checksum_get_digest(checksum, digest, &size);
    g_autofree char *hash = g_base64_encode(digest, size);
    return g_strdup_printf("; script-src 'sha256-%s'", hash);
}

char *evo_viewer_text(const EvoChosenRound *round, const char *const *sources)
{
    EvoReplayEnd end;
    g_autofree char *json = round_json(&round->replay, sources, &end);
    g_autofree char *title = title_of(&round->replay);
    g_autofree char *policy = script_policy();
    GString *page = evo_page_new(title, policy, EVO_VIEWER_STYLE);
    append_header(page, round, title, &end);
    g_string_append_printf(page,
                           "%s</main>\n<script type=\"application/json\" id=\"round\">%s</script>\n"
                           "<script>%s</script></body></html>\n",
                           EVO_VIEWER_BODY, json, EVO_VIEWER_SCRIPT);
    return g_string_free(page, FALSE);
}
