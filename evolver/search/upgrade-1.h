/* From checkpoint version 1, which was nested tuples, to version 2. Both versions are fixed for
 * good, so this spells out its own types and field names and shares none with the live code. */
#pragma once

#include <glib.h>

#define EVO_V1_WARRIOR "(ayayayauumx)"
#define EVO_V1_INDIVIDUAL "(" EVO_V1_WARRIOR "msasastud)"
#define EVO_V1_ANCESTRY "a" EVO_V1_INDIVIDUAL
/* Parent, standing, results, use map, children. */
#define EVO_V1_LINEAGE "(m" EVO_V1_INDIVIDUAL "(ttxdddduu)ayaya(" EVO_V1_INDIVIDUAL "duuay))"
/* Epoch, members, rivals. */
#define EVO_V1_ISLAND "((ttttddduut)a(" EVO_V1_LINEAGE EVO_V1_ANCESTRY ")a" EVO_V1_WARRIOR ")"
#define EVO_V1_CANDIDATE "(" EVO_V1_ANCESTRY "tuua(ttttt)a(ttttt))"
/* Counters, champion, contender, hashes of earlier contenders. */
#define EVO_V1_JUDGE "((txttt)m" EVO_V1_CANDIDATE "m" EVO_V1_CANDIDATE "at)"
/* Fingerprint, figures, islands, elites, rivals, judge, operators. */
#define EVO_CHECKPOINT_1_TYPE                                                                      \
    "((ttt)(tttdd)a" EVO_V1_ISLAND "a(uu" EVO_V1_ANCESTRY ")a" EVO_V1_WARRIOR EVO_V1_JUDGE         \
    "a(s(dddd)(dddd)))"

/* Keeps every warrior that had been accepted, with its ancestry. Their results are dropped, with
 * the children that were still racing and the rivals: the search measures and chooses those anew.
 */
GVariant *evo_checkpoint_upgrade_1(GVariant *state);
