#include "evolver/hill/bulletin.h"

#include <inttypes.h>

#include "evolver/base/json.h"
#include "evolver/hill/ledger.h"

enum { NAME_WIDTH = 28, AUTHOR_WIDTH = 20 };

char *evo_bulletin_specs(const EvoHillSettings *settings)
{
    g_autofree char *rules = mars_rules_describe(&settings->rules);
    g_autofree char *size = g_strdup_printf("%u", settings->size);
    g_autofree char *age = g_strdup_printf("at age %u", settings->max_age);
    return g_strdup_printf("Rules:          %s\nSize:           %s\nRetirement:     %s\n"
                           "Rounds fought:  %u%s\n",
                           rules, settings->size > 0 ? size : "unlimited",
                           settings->max_age > 0 ? age : "never", evo_pairing_rounds(settings),
                           settings->rounds == 0 ? " (every position)" : "");
}

/* Pads or cuts by a terminal's columns, which printf would count as bytes. */
static void append_column(GString *out, const char *text, guint width)
{
    guint used = 0;
    for (const char *c = text; *c != '\0'; c = g_utf8_next_char(c)) {
        const gunichar letter = g_utf8_get_char(c);
        const guint columns = g_unichar_iszerowidth(letter) ? 0 : 1 + g_unichar_iswide(letter);
        if (used + columns > width) {
            break;
        }
        g_string_append_unichar(out, letter);
        used += columns;
    }
    g_string_append_printf(out, "%*s", (int)(width - used + 2), "");
}

static double percent(uint64_t count, const EvoTally *tally)
{
    return 100 * (double)count / (double)MAX(evo_tally_rounds(tally), 1);
}

static void append_row(GString *out, const EvoContender *contender)
{
    const EvoTally *tally = &contender->tally;
    g_string_append_printf(out, "%3u %3.0f/%3.0f/%3.0f  ", contender->rank,
                           percent(tally->wins, tally), percent(tally->losses, tally),
                           percent(tally->ties, tally));
    append_column(out, contender->name, NAME_WIDTH);
    append_column(out, contender->author, AUTHOR_WIDTH);
    g_string_append_printf(out, "%6.2f %4u", evo_tally_score(&contender->tally), contender->age);
    if (contender->fate != EVO_FATE_MEMBER) {
        g_string_append_printf(out, "  %s", evo_fate_name(contender->fate));
    }
    g_string_append_c(out, '\n');
}

char *evo_bulletin_table(const EvoStandings *standings)
{
    if (standings->members->len == 0) {
        return g_strdup("The hill is empty; enter warriors with 'redbreed hill challenge'.\n");
    }
    GString *out = g_string_new(NULL);
    g_string_printf(out, "  #  %%W/ %%L/ %%T  %-*s  %-*s   Score  Age\n", NAME_WIDTH, "Name",
                    AUTHOR_WIDTH, "Author");
    for (guint i = 0; i < standings->members->len; i++) {
        append_row(out, standings->members->pdata[i]);
    }
    return g_string_free(out, FALSE);
}

static void append_news(GString *out, const char *title, const GPtrArray *contenders,
                        const EvoStandings *standings)
{
    if (contenders->len == 0) {
        return;
    }
    g_string_append_printf(out, "\n%s (from challenge %" PRId64 " on)\n", title,
                           standings->since + 1);
    for (guint i = 0; i < contenders->len; i++) {
        append_row(out, contenders->pdata[i]);
    }
}

static void append_fame(GString *out, const GPtrArray *fame)
{
    if (fame->len == 0) {
        return;
    }
    g_string_append_printf(out, "\nHall of Fame (* is still on the hill)\nPos  %-*s  %-*s   Age\n",
                           NAME_WIDTH, "Name", AUTHOR_WIDTH, "Author");
    for (guint i = 0; i < fame->len; i++) {
        const EvoContender *contender = fame->pdata[i];
        g_string_append_printf(out, "%3u  ", i + 1);
        append_column(out, contender->name, NAME_WIDTH);
        append_column(out, contender->author, AUTHOR_WIDTH);
        g_string_append_printf(out, "%4u%s\n", contender->age,
                               contender->fate == EVO_FATE_MEMBER ? " *" : "");
    }
}

char *evo_bulletin_text(const EvoHillSettings *settings, const EvoStandings *standings)
{
    g_autofree char *specs = evo_bulletin_specs(settings);
    GString *out = g_string_new(specs);
    g_autoptr(GDateTime) last = g_date_time_new_from_unix_local(standings->last_challenge);
    if (standings->challenges > 0 && last != NULL) {
        g_autofree char *when = g_date_time_format(last, "%F %T %Z");
        g_string_append_printf(out, "Last challenge: number %" PRId64 ", %s\n",
                               standings->challenges, when);
    }
    g_autofree char *table = evo_bulletin_table(standings);
    g_string_append_printf(out, "\n%s", table);
    append_news(out, "What's New", standings->newcomers, standings);
    append_news(out, "What's No More", standings->no_more, standings);
    append_fame(out, standings->fame);
    return g_string_free(out, FALSE);
}

static void describe(JsonObject *object, const EvoContender *contender)
{
    json_object_set_int_member(object, "rank", contender->rank);
    json_object_set_string_member(object, "name", contender->name);
    json_object_set_string_member(object, "author", contender->author);
    json_object_set_double_member(object, "score", evo_tally_score(&contender->tally));
    json_object_set_int_member(object, "wins", (gint64)contender->tally.wins);
    json_object_set_int_member(object, "losses", (gint64)contender->tally.losses);
    json_object_set_int_member(object, "ties", (gint64)contender->tally.ties);
    json_object_set_int_member(object, "age", contender->age);
    json_object_set_int_member(object, "challenge", contender->number);
    json_object_set_string_member(object, "fate", evo_fate_name(contender->fate));
    if (contender->fate == EVO_FATE_MEMBER) {
        g_autofree char *file = evo_member_file_name(contender->number, contender->name);
        json_object_set_string_member(object, "file", file);
    } else {
        json_object_set_int_member(object, "left", contender->left);
    }
}

static void set_contenders(JsonObject *object, const char *key, const GPtrArray *contenders)
{
    JsonArray *array = evo_json_set_array(object, key);
    for (guint i = 0; i < contenders->len; i++) {
        describe(evo_json_add_object(array), contenders->pdata[i]);
    }
}

char *evo_bulletin_json(const EvoHillSettings *settings, const EvoStandings *standings)
{
    JsonObject *object = json_object_new();
    json_object_set_string_member(object, "rules", settings->rules.name);
    json_object_set_int_member(object, "size", settings->size);
    json_object_set_int_member(object, "max_age", settings->max_age);
    json_object_set_int_member(object, "rounds", evo_pairing_rounds(settings));
    json_object_set_boolean_member(object, "exact", settings->rounds == 0);
    json_object_set_int_member(object, "challenges", standings->challenges);
    json_object_set_int_member(object, "last_challenge", standings->last_challenge);
    set_contenders(object, "members", standings->members);
    set_contenders(object, "new", standings->newcomers);
    set_contenders(object, "no_more", standings->no_more);
    set_contenders(object, "hall_of_fame", standings->fame);
    g_autofree char *json = evo_json_text(object, TRUE);
    return g_strconcat(json, "\n", NULL);
}
