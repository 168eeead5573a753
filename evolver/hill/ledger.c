#include "evolver/hill/ledger.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "evolver/base/codec.h"
#include "evolver/base/error.h"
#include "evolver/base/field.h"

enum { FAME_PLACES = 20, APPLICATION_ID = 0x5242484c /* "RBHL" */ };

/* docs/hill.md describes it. Each entry keeps its totals, so that a challenge costs time in
 * proportion to the members and not to their pairs. */
static const EvoFormat FORMAT = {
    .noun = "hill",
    .application_id = APPLICATION_ID,
    .version = 2,
    .schema =
        "CREATE TABLE hill (rules BLOB NOT NULL, size INTEGER NOT NULL,"
        " max_age INTEGER NOT NULL, rounds INTEGER NOT NULL, tournament BLOB);"
        "CREATE TABLE entries (number INTEGER PRIMARY KEY, time INTEGER NOT NULL,"
        " name TEXT NOT NULL, author TEXT NOT NULL, code INTEGER NOT NULL,"
        " age INTEGER NOT NULL DEFAULT 0, wins INTEGER NOT NULL DEFAULT 0,"
        " ties INTEGER NOT NULL DEFAULT 0, losses INTEGER NOT NULL DEFAULT 0,"
        " place INTEGER NOT NULL DEFAULT 0, fate INTEGER NOT NULL DEFAULT 0,"
        " left_at INTEGER NOT NULL DEFAULT 0, points INTEGER NOT NULL DEFAULT 0);"
        "CREATE INDEX entries_by_leaving ON entries (left_at);"
        "CREATE TABLE sources (number INTEGER PRIMARY KEY, warrior BLOB NOT NULL,"
        " text TEXT NOT NULL);"
        "CREATE TABLE pairs (first INTEGER NOT NULL, second INTEGER NOT NULL,"
        " wins INTEGER NOT NULL, ties INTEGER NOT NULL, losses INTEGER NOT NULL,"
        " PRIMARY KEY (first, second)) WITHOUT ROWID;"
        "CREATE TABLE melees (field INTEGER NOT NULL, code INTEGER NOT NULL, wins INTEGER NOT NULL,"
        " ties INTEGER NOT NULL, losses INTEGER NOT NULL, points INTEGER NOT NULL,"
        " PRIMARY KEY (field, code)) WITHOUT ROWID;",
};

static gboolean check_vacant(const char *directory, GError **error)
{
    g_autoptr(GDir) folder = g_dir_open(directory, 0, error);
    if (folder == NULL) {
        return FALSE;
    }
    g_autofree char *path = g_build_filename(directory, EVO_HILL_FILE, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        return evo_fail(error, EVO_ERROR_INPUT, "%s already holds a hill; choose another folder",
                        directory);
    }
    for (const char *name = NULL; (name = g_dir_read_name(folder)) != NULL;) {
        if (*name != '.') {
            return evo_fail(error, EVO_ERROR_INPUT,
                            "%s is not empty; make the hill in a new folder, then enter warriors "
                            "with 'redbreed hill challenge'",
                            directory);
        }
    }
    return TRUE;
}

gboolean evo_hill_create(const char *directory, const EvoHillSettings *settings, GError **error)
{
    if (g_mkdir_with_parents(directory, 0777) != 0) {
        return evo_fail(error, EVO_ERROR_FAILED, "cannot make the folder %s: %s", directory,
                        g_strerror(errno));
    }
    if (!check_vacant(directory, error)) {
        return FALSE;
    }
    g_autofree char *hidden = g_strdup_printf("%s/.hill-%d", directory, (int)getpid());
    g_autofree char *path = g_build_filename(directory, EVO_HILL_FILE, NULL);
    g_autoptr(EvoDatabase) draft = evo_database_draft(hidden, &FORMAT);
    evo_database_run(draft, "INSERT INTO hill VALUES (%p, %u, %u, %u, %p)",
                     evo_rules_encode(&settings->rules), settings->size, settings->max_age,
                     settings->rounds, evo_tournament_encode(&settings->rules));
    return evo_database_publish(draft, path, error);
}

static gboolean read_settings(EvoHill *hill, GError **error)
{
    g_autoptr(EvoTransaction) transaction = evo_transaction_read(hill->database);
    /* Format 1 held only duels without tournament rules. */
    const gboolean is_plain = evo_database_run(hill->database, "PRAGMA user_version") == 1;
    g_autoptr(EvoStatement) select = evo_statement_new(
        hill->database, is_plain ? "SELECT rules, size, max_age, rounds FROM hill"
                                 : "SELECT rules, size, max_age, rounds, tournament FROM hill");
    while (evo_statement_step(select)) {
        hill->settings.rules = evo_rules_decode(evo_column_variant(select, EVO_RULES_TYPE));
        hill->settings.size = (uint32_t)evo_column_int(select);
        hill->settings.max_age = (uint32_t)evo_column_int(select);
        hill->settings.rounds = (uint32_t)evo_column_int(select);
        if (!is_plain) {
            GVariant *tournament = evo_column_variant(select, EVO_TOURNAMENT_TYPE);
            evo_tournament_decode(tournament, &hill->settings.rules);
        }
    }
    if (evo_rules_check_for_scoring(&hill->settings.rules, NULL)) {
        hill->points = evo_points_of(&hill->settings.rules);
    } else {
        evo_database_damaged(hill->database, "its rules are missing");
    }
    return evo_transaction_commit(transaction, error);
}

static EvoHill *open_hill(const char *directory, gboolean read_only, GError **error)
{
    g_autofree char *path = g_build_filename(directory, EVO_HILL_FILE, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        evo_fail(error, EVO_ERROR_INPUT, "%s holds no hill; make one with 'redbreed hill init'",
                 directory);
        return NULL;
    }
    g_autoptr(EvoHill) hill = g_new0(EvoHill, 1);
    hill->directory = g_strdup(directory);
    hill->database = read_only ? evo_database_open_read_only(path, &FORMAT, error)
                               : evo_database_open(path, &FORMAT, error);
    return hill->database != NULL && read_settings(hill, error) ? g_steal_pointer(&hill) : NULL;
}

EvoHill *evo_hill_open(const char *directory, GError **error)
{
    return open_hill(directory, FALSE, error);
}

EvoHill *evo_hill_open_read_only(const char *directory, GError **error)
{
    return open_hill(directory, TRUE, error);
}

EvoHill *evo_hill_open_trial(const char *directory, GError **error)
{
    g_autoptr(EvoHill) hill = open_hill(directory, TRUE, error);
    return hill != NULL && evo_database_use_scratch_copy(hill->database, error)
               ? g_steal_pointer(&hill)
               : NULL;
}

void evo_hill_close(EvoHill *hill)
{
    g_clear_pointer(&hill->database, evo_database_close);
    g_free(hill->directory);
    g_free(hill);
}

const EvoHillSettings *evo_hill_settings(const EvoHill *hill)
{
    return &hill->settings;
}

gboolean evo_hill_check_rules(const EvoHill *hill, const MarsRules *rules, GError **error)
{
    if (mars_rules_equal(&hill->settings.rules, rules)) {
        return TRUE;
    }
    g_autofree char *own = mars_rules_describe(&hill->settings.rules);
    g_autofree char *other = mars_rules_describe(rules);
    return evo_fail(error, EVO_ERROR_USAGE,
                    "the hill %s plays %s, not %s; use its rules, or make another hill",
                    hill->directory, own, other);
}

void evo_contender_name(EvoContender *contender, const char *name, const char *author)
{
    g_autofree char *own_name = evo_redcode_field(name);
    g_autofree char *own_author = evo_redcode_field(author);
    g_strlcpy(contender->name, *own_name != '\0' ? own_name : "Unknown", sizeof contender->name);
    g_strlcpy(contender->author, *own_author != '\0' ? own_author : "Anonymous",
              sizeof contender->author);
}

static EvoTally read_tally(const EvoHill *hill, EvoStatement *row)
{
    EvoTally tally = {0};
    static const guint survivors[] = {1, 2, 0};
    for (guint i = 0; i < G_N_ELEMENTS(survivors); i++) {
        evo_tally_count(&tally, &hill->points, survivors[i], (uint64_t)evo_column_int(row));
    }
    return tally;
}

/* Frees `rows`, which have all columns of `entries`. A duel's points follow from its wins and ties,
 * and a melee's do not. */
static GPtrArray *read_contenders(const EvoHill *hill, EvoStatement *rows)
{
    GPtrArray *contenders = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(EvoStatement) row = rows;
    while (evo_statement_step(row)) {
        EvoContender *contender = g_new0(EvoContender, 1);
        contender->number = evo_column_int(row);
        evo_column_int(row); /* its time */
        const char *name = evo_column_text(row);
        evo_contender_name(contender, name, evo_column_text(row));
        contender->code = evo_column_int(row);
        contender->age = (uint32_t)evo_column_int(row);
        contender->tally = read_tally(hill, row);
        contender->rank = (guint)evo_column_int(row);
        const int64_t fate = evo_column_int(row);
        if (fate >= 0 && fate < EVO_FATE_COUNT) {
            contender->fate = (EvoFate)fate;
        } else {
            evo_database_damaged(hill->database, "an entry has an unknown fate");
        }
        contender->left = evo_column_int(row);
        if (evo_hill_is_melee(hill)) {
            contender->tally.points = (uint64_t)evo_column_int(row);
        }
        g_ptr_array_add(contenders, contender);
    }
    return contenders;
}

GPtrArray *evo_ledger_members(const EvoHill *hill)
{
    return read_contenders(
        hill, evo_statement_new(hill->database,
                                "SELECT * FROM entries WHERE left_at = 0 ORDER BY place"));
}

int64_t evo_ledger_challenges(EvoDatabase *database)
{
    return evo_database_run(database, "SELECT max(number) FROM entries");
}

MarsWarrior *evo_ledger_warrior(const EvoHill *hill, const EvoContender *contender)
{
    g_autoptr(EvoStatement) row = evo_statement_new(
        hill->database, "SELECT warrior FROM sources WHERE number = %jd", contender->number);
    return evo_statement_require_row(row, "a member has no code")
               ? evo_warrior_decode(evo_column_variant(row, EVO_WARRIOR_TYPE),
                                    &hill->settings.rules)
               : mars_warrior_new(NULL, 0, 0);
}

void evo_ledger_add(EvoDatabase *database, const EvoContender *contender,
                    const MarsWarrior *warrior, const char *text)
{
    evo_database_run(
        database,
        "INSERT INTO entries (number, time, name, author, code) VALUES (%jd, %jd, %s, %s, %jd)",
        contender->number, g_get_real_time() / G_USEC_PER_SEC, contender->name, contender->author,
        contender->code);
    /* Drop the file's path: a hill may be shared, and the path is private to its owner. */
    g_autoptr(MarsWarrior) stored = mars_warrior_copy(warrior);
    g_clear_pointer(&stored->source, g_free);
    evo_database_run(database, "INSERT INTO sources VALUES (%jd, %p, %s)", contender->number,
                     evo_warrior_encode(stored), text);
}

void evo_ledger_update(const EvoHill *hill, const GPtrArray *contenders)
{
    for (guint i = 0; i < contenders->len; i++) {
        const EvoContender *contender = contenders->pdata[i];
        const EvoTally *tally = &contender->tally;
        evo_database_run(hill->database,
                         "UPDATE entries SET age = %u, wins = %ju, ties = %ju, losses = %ju,"
                         " place = %u, fate = %u, left_at = %jd WHERE number = %jd",
                         contender->age, tally->wins, tally->ties, tally->losses, contender->rank,
                         contender->fate, contender->left, contender->number);
        if (evo_hill_is_melee(hill)) {
            evo_database_run(hill->database, "UPDATE entries SET points = %ju WHERE number = %jd",
                             tally->points, contender->number);
        }
    }
}

gboolean evo_ledger_leads(const EvoContender *a, const EvoContender *b)
{
    return a->code != b->code ? a->code < b->code : a->number <= b->number;
}

gboolean evo_ledger_pair(const EvoHill *hill, const EvoContender *a, const EvoContender *b,
                         EvoTally *tally)
{
    g_autoptr(EvoStatement) row = evo_statement_new(
        hill->database,
        evo_ledger_leads(a, b)
            ? "SELECT wins, ties, losses FROM pairs WHERE first = %jd AND second = %jd"
            : "SELECT losses, ties, wins FROM pairs WHERE second = %jd AND first = %jd",
        a->code, b->code);
    if (!evo_statement_step(row)) {
        return FALSE;
    }
    *tally = read_tally(hill, row);
    return TRUE;
}

gboolean evo_ledger_melee(const EvoHill *hill, uint64_t field, int64_t code, EvoTally *tally)
{
    g_autoptr(EvoStatement) row = evo_statement_new(
        hill->database,
        "SELECT wins, ties, losses, points FROM melees WHERE field = %ju AND code = %jd", field,
        code);
    if (!evo_statement_step(row)) {
        return FALSE;
    }
    *tally = read_tally(hill, row);
    tally->points = (uint64_t)evo_column_int(row);
    return TRUE;
}

void evo_ledger_add_result(const EvoHill *hill, const int64_t keys[2], const EvoTally *tally)
{
    if (evo_hill_is_melee(hill)) {
        evo_database_run(hill->database,
                         "INSERT OR IGNORE INTO melees VALUES (%jd, %jd, %ju, %ju, %ju, %ju)",
                         keys[0], keys[1], tally->wins, tally->ties, tally->losses, tally->points);
    } else {
        evo_database_run(hill->database,
                         "INSERT OR IGNORE INTO pairs VALUES (%jd, %jd, %ju, %ju, %ju)", keys[0],
                         keys[1], tally->wins, tally->ties, tally->losses);
    }
}

EvoStandings *evo_hill_standings(EvoHill *hill, int64_t recent, GError **error)
{
    EvoDatabase *database = hill->database;
    g_autoptr(EvoTransaction) transaction = evo_transaction_read(database);
    g_autoptr(EvoStandings) standings = g_new0(EvoStandings, 1);
    standings->challenges = evo_ledger_challenges(database);
    standings->last_challenge =
        evo_database_run(database, "SELECT time FROM entries ORDER BY number DESC LIMIT 1");
    standings->since = MAX(standings->challenges - recent, 0);
    standings->members = evo_ledger_members(hill);
    standings->newcomers = read_contenders(
        hill,
        evo_statement_new(database,
                          "SELECT * FROM entries WHERE left_at = 0 AND number > %jd ORDER BY place",
                          standings->since));
    standings->no_more = read_contenders(
        hill,
        evo_statement_new(database,
                          "SELECT * FROM entries WHERE left_at > %jd ORDER BY left_at DESC, number",
                          standings->since));
    standings->fame = read_contenders(
        hill,
        evo_statement_new(database,
                          "SELECT * FROM entries WHERE age > 0 ORDER BY age DESC, number LIMIT %u",
                          FAME_PLACES));
    return evo_transaction_commit(transaction, error) ? g_steal_pointer(&standings) : NULL;
}

void evo_standings_free(EvoStandings *standings)
{
    g_ptr_array_unref(standings->members);
    g_ptr_array_unref(standings->newcomers);
    g_ptr_array_unref(standings->no_more);
    g_ptr_array_unref(standings->fame);
    g_free(standings);
}
