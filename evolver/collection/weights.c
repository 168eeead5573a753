#include "evolver/collection/weights.h"

#include <math.h>
#include <string.h>

#include "evolver/base/error.h"
#include "evolver/base/text-file.h"
#include "mars/text.h"
#include "mars/warrior.h"

enum { MOST_BYTES = 4 << 20 };

static const double MOST_WEIGHT = 1e9;

/* A spreadsheet separates the two columns by a comma, a semicolon or a tab, and may quote them. */
#define NUMBER_PATTERN "[-+]?(?:[0-9]+(?:,[0-9]+|\\.[0-9]*)?|\\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
#define LINE_PATTERN "^(?|\"(.+)\"|(.*?[^\\s,;]))[\\s,;]+\"?(" NUMBER_PATTERN ")\"?[\\s,;]*$"

/* Maps each name by which a line may call an opponent to a GArray of those that it names. The names
 * are the tails of a path: "a/b.red" and "b.red". */
static GHashTable *index_names(const GPtrArray *opponents)
{
    GHashTable *names =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < opponents->len; i++) {
        g_autofree char *path =
            mars_text_to_utf8(((const MarsWarrior *)opponents->pdata[i])->source);
        for (const char *tail = path; *tail != '\0'; tail++) {
            if (tail > path && tail[-1] != '/') {
                continue;
            }
            if (!g_hash_table_contains(names, tail)) {
                g_hash_table_insert(names, g_strdup(tail),
                                    g_array_new(FALSE, FALSE, sizeof(guint)));
            }
            g_array_append_val(g_hash_table_lookup(names, tail), i);
        }
    }
    return names;
}

/* Sets the weights that one line gives. Those that are not set yet are NAN. */
static gboolean read_line(const char *line, const GRegex *pattern, GHashTable *names,
                          double *weights, GError **error)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, line, 0, &match)) {
        return evo_fail(error, EVO_ERROR_INPUT,
                        "'%.60s' is not a weight; write a file's name and then a number, such as "
                        "'imp.red 2.5', or start the line with #",
                        line);
    }
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_autofree char *number = g_match_info_fetch(match, 2);
    if (strchr(number, ',') != NULL) {
        return evo_fail(
            error, EVO_ERROR_INPUT,
            "'%.60s' has a comma; write it with a decimal point, and without separators", number);
    }
    const double weight = g_ascii_strtod(number, NULL);
    if (weight < 0 || weight > MOST_WEIGHT) {
        return evo_fail(error, EVO_ERROR_INPUT, "the weight is %.60s; it must be from 0 to %.0f",
                        number, MOST_WEIGHT);
    }
    const GArray *named =
        g_hash_table_lookup(names, g_str_has_prefix(name, "./") ? name + 2 : name);
    if (named == NULL) {
        return evo_fail(
            error, EVO_ERROR_INPUT,
            "no opponent comes from a file '%.200s'; check its name, or add it to --hill", name);
    }
    for (guint i = 0; i < named->len; i++) {
        double *own = &weights[g_array_index(named, guint, i)];
        if (!isnan(*own)) {
            return evo_fail(error, EVO_ERROR_INPUT,
                            "'%.200s' has a weight already; remove one of them", name);
        }
        *own = weight;
    }
    return TRUE;
}

static gboolean read_file(const char *path, const GPtrArray *opponents, double *weights,
                          GError **error)
{
    g_autofree char *text = evo_read_text(path, "--weights", MOST_BYTES, error);
    if (text == NULL) {
        return FALSE;
    }
    g_autoptr(GRegex) pattern = g_regex_new(LINE_PATTERN, 0, 0, NULL);
    g_autoptr(GHashTable) names = index_names(opponents);
    gboolean has_weights = FALSE;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (guint i = 0; lines[i] != NULL; i++) {
        const char *line = g_strstrip(lines[i]);
        g_autoptr(GError) cause = NULL;
        const gboolean is_remark = *line == '#' || *line == ';' || line[strspn(line, ",")] == '\0';
        has_weights |= !is_remark;
        if (!is_remark && !read_line(line, pattern, names, weights, &cause)) {
            g_autofree char *message = mars_printable(cause->message);
            return evo_fail(error, EVO_ERROR_INPUT, "%s:%u: %s", path, i + 1, message);
        }
    }
    return has_weights ||
           evo_fail(
               error, EVO_ERROR_INPUT,
               "%s holds no weights; write lines such as 'imp.red 2.5', or leave out --weights",
               path);
}

GArray *evo_weights_apply(const char *path, GPtrArray *opponents, GError **error)
{
    g_autoptr(GArray) weights = g_array_new(FALSE, FALSE, sizeof(double));
    const double unset = NAN;
    for (guint i = 0; i < opponents->len; i++) {
        g_array_append_val(weights, unset);
    }
    if (!read_file(path, opponents, (double *)weights->data, error)) {
        return NULL;
    }
    for (guint i = opponents->len; i-- > 0;) {
        double *weight = &g_array_index(weights, double, i);
        *weight = isnan(*weight) ? 1 : *weight;
        if (*weight == 0) {
            g_array_remove_index(weights, i);
            g_ptr_array_remove_index(opponents, i);
        }
    }
    if (opponents->len == 0) {
        evo_fail(error, EVO_ERROR_INPUT, "%s: every opponent weighs 0; give one of them more",
                 path);
        return NULL;
    }
    return g_steal_pointer(&weights);
}

static gboolean share_a_file(const GPtrArray *opponents, const GArray *named)
{
    const MarsWarrior *first = opponents->pdata[g_array_index(named, guint, 0)];
    for (guint i = 1; i < named->len; i++) {
        const MarsWarrior *other = opponents->pdata[g_array_index(named, guint, i)];
        if (!g_str_equal(other->source, first->source)) {
            return FALSE;
        }
    }
    return TRUE;
}

/* The shortest tail of `path` that names no other file. */
static const char *shortest_name(const char *path, const GPtrArray *opponents, GHashTable *names)
{
    const char *tail = path + strlen(path) - 1;
    while (tail > path &&
           (tail[-1] != '/' || !share_a_file(opponents, g_hash_table_lookup(names, tail)))) {
        tail--;
    }
    return tail;
}

char *evo_weights_text(const GPtrArray *opponents, const double *weights, GError **error)
{
    g_autoptr(GHashTable) names = index_names(opponents);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < opponents->len; i++) {
        g_autofree char *path =
            mars_text_to_utf8(((const MarsWarrior *)opponents->pdata[i])->source);
        const char *name = shortest_name(path, opponents, names);
        const guint first = g_array_index((GArray *)g_hash_table_lookup(names, name), guint, 0);
        if (weights[first] != weights[i] || strchr(name, '\n') != NULL) {
            g_autofree char *shown = mars_printable(path);
            evo_fail(error, EVO_ERROR_INPUT,
                     "a line of weights cannot name one warrior in %s; give each warrior a file of "
                     "its own with 'redbreed import'",
                     shown);
            return NULL;
        }
        if (first == i) {
            const char *quote = g_ascii_isalnum(*name) ? "" : "\"";
            g_string_append_printf(text, "%s%s%s\t%.6g\n", quote, name, quote, weights[i]);
        }
    }
    return g_string_free(g_steal_pointer(&text), FALSE);
}
