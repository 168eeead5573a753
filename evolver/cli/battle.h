/* The steps of `battle`, which reads, plays and prints as pMARS does. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "mars/assembler.h"
#include "mars/battle.h"

/* A path for each warrior, borrowed from `arguments`. As in pMARS, "3-" stands for "- - -". */
GPtrArray *evo_battle_list_paths(char *const *arguments);

/* Assembles `options.path`, prints its warnings and checks the bans. With `is_one_of_several`, "-"
 * is the next warrior on standard input, and not all of it. */
MarsWarrior *evo_battle_read(const MarsRules *rules, MarsAssemblyOptions options,
                             gboolean is_one_of_several, GError **error);

/* The result does not depend on `threads`; 0 means one for each processor. */
void evo_battle_play(const MarsRules *rules, const GPtrArray *warriors, const MarsBattlePlan *plan,
                     guint threads, MarsBattleResult *result);

typedef struct {
    gboolean koth;                         /* -k */
    gboolean sorted;                       /* -o */
    int64_t points[MARS_MAX_WARRIORS + 1]; /* for surviving as one of so many */
    uint32_t version;                      /* of the pMARS that is imitated */
} EvoResultsFormat;

void evo_results_print(const EvoResultsFormat *format, const GPtrArray *warriors,
                       const MarsBattleResult *result);

/* The exit status that "pmars -Q query" has. docs/redcode.md lists the queries. */
int evo_results_query(const EvoResultsFormat *format, const GPtrArray *warriors,
                      const MarsBattleResult *result, guint query);
