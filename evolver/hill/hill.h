/* A local King of the Hill: a folder with a database, and a .red file for each member.
 * Any number of processes may use one hill at once; an EvoHill belongs to one thread. */
#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdint.h>

#include "evolver/base/tally.h"
#include "evolver/export/entry.h"
#include "mars/rules.h"

typedef struct EvoHill EvoHill;

typedef struct {
    MarsRules rules;
    uint32_t size;    /* 0 for no limit */
    uint32_t max_age; /* 0 for no retirement */
    uint32_t rounds;  /* for each pairing; 0 for every position and both starters */
} EvoHillSettings;

static inline uint32_t evo_pairing_rounds(const EvoHillSettings *settings)
{
    return settings->rounds > 0 ? settings->rounds : 2 * mars_rules_positions(&settings->rules);
}

/* The values are stored. */
typedef enum {
    EVO_FATE_MEMBER = 0,
    EVO_FATE_FAILED = 1, /* it came last in its own challenge */
    EVO_FATE_PUSHED_OFF = 2,
    EVO_FATE_RETIRED = 3,
    EVO_FATE_KILLED = 4,
    EVO_FATE_COUNT
} EvoFate;

/* A warrior that has challenged the hill. */
typedef struct {
    int64_t number; /* of its challenge, from 1 */
    char name[256]; /* as evo_redcode_field leaves them */
    char author[256];
    int64_t code;   /* the hash under which its pair results are kept */
    uint32_t age;   /* the successful challenges that it has survived, its own included */
    EvoTally tally; /* against every member, itself too; once it has left, as it was then */
    guint rank;     /* from 1; likewise */
    EvoFate fate;
    int64_t left; /* the challenge at which it left; 0 for a member */
} EvoContender;

/* The arrays hold EvoContender. */
typedef struct {
    int64_t challenges;
    int64_t last_challenge; /* Unix time; 0 before the first */
    int64_t since;          /* news is what happened after this challenge */
    GPtrArray *members;     /* the king first */
    GPtrArray *newcomers;   /* those of them that joined in the news */
    GPtrArray *no_more;     /* those that left in the news, the latest first */
    GPtrArray *fame;        /* the oldest of all time, the oldest first */
} EvoStandings;

/* What one challenge did. */
typedef struct {
    EvoContender *challenger;
    gboolean repeated;   /* it was a member already, by name, author and code, and did not fight */
    guint field;         /* how many warriors it was ranked among */
    guint fought;        /* the pairings that were not in the cache */
    GPtrArray *departed; /* EvoContender: the members that left */
    GPtrArray *warnings; /* strings */
} EvoVerdict;

/* Makes a hill in a folder that is new or empty. */
gboolean evo_hill_create(const char *directory, const EvoHillSettings *settings, GError **error);

/* Fails with EVO_ERROR_INPUT if the folder holds no hill, a damaged one or a newer format. */
EvoHill *evo_hill_open(const char *directory, GError **error);

/* The same, for a hill that will not be challenged. Its database is never changed. */
EvoHill *evo_hill_open_read_only(const char *directory, GError **error);

/* A private copy for trial challenges. Nothing in the folder is changed. */
EvoHill *evo_hill_open_trial(const char *directory, GError **error);
void evo_hill_close(EvoHill *hill);

const EvoHillSettings *evo_hill_settings(const EvoHill *hill);

/* Fails with EVO_ERROR_USAGE unless warriors bred for `rules` belong on this hill. */
gboolean evo_hill_check_rules(const EvoHill *hill, const MarsRules *rules, GError **error);

/* Brings the .red files into step with the database, as they may not be after a crash. A
 * challenge does this itself. Adds a string to `warnings` for each file that does not belong. */
gboolean evo_hill_mend(EvoHill *hill, GPtrArray *warnings, GError **error);

/* With news of the latest `recent` challenges. */
EvoStandings *evo_hill_standings(EvoHill *hill, int64_t recent, GError **error);
void evo_standings_free(EvoStandings *standings);

/* `warrior` has passed the hill's rules, and `source` supplies its ;kill and ;strategy lines.
 * 0 threads means one for each processor. Soon after `*stop` becomes true it fails with
 * G_IO_ERROR_CANCELLED and leaves the members as they were; `stop` may be NULL. */
EvoVerdict *evo_hill_challenge(EvoHill *hill, const MarsWarrior *warrior, const char *source,
                               guint threads, const atomic_bool *stop, GError **error);

/* The same, for a bred warrior. */
EvoVerdict *evo_hill_submit(EvoHill *hill, const EvoEntry *entry, guint threads,
                            const atomic_bool *stop, GError **error);

/* One line without a newline, such as "Imp by A. K. Dewdney takes place 3 of 20 with 141.2". The
 * caller frees it. */
char *evo_verdict_summary(const EvoVerdict *verdict);
void evo_verdict_free(EvoVerdict *verdict);

/* Such as "pushed off". */
const char *evo_fate_name(EvoFate fate);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoHill, evo_hill_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoStandings, evo_standings_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoVerdict, evo_verdict_free)
