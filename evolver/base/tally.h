/* Counts of rounds, and the score that they give. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "mars/rules.h"

/* The confidence of every interval that the program states. */
#define EVO_CONFIDENCE_PERCENT 99

/* One warrior's rounds against one opponent. In a melee, a win is surviving alone and a tie is
 * any other survival. */
typedef struct {
    uint64_t wins;
    uint64_t ties;
    uint64_t losses;
    uint64_t points;
    uint64_t squares; /* the sum of each round's points, squared */
} EvoTally;

typedef struct {
    double score;  /* points per 100 rounds */
    double margin; /* half the interval's width; 0 when every position was played */
    uint64_t rounds;
} EvoScore;

/* What the rules' score formula gives for a round. */
typedef struct {
    uint32_t by_survivors[MARS_MAX_WARRIORS + 1]; /* 0 for a death, which has no survivors */
    uint32_t most;
} EvoPoints;

/* As mars_rules_check, and also fails unless the formula suits a tally: its points lie from 0 to
 * the most that pMARS's own formula can give, and are not all 0. */
gboolean evo_rules_check_for_scoring(const MarsRules *rules, GError **error);

/* The rules have passed that check. */
EvoPoints evo_points_of(const MarsRules *rules);

/* Counts `rounds` that a warrior ended as one of `survivors`, or 0 if it died. */
void evo_tally_count(EvoTally *tally, const EvoPoints *scale, guint survivors, uint64_t rounds);
void evo_tally_add(EvoTally *tally, const EvoTally *more);

/* Makes it the tally of the same rounds played `times` times in all. */
void evo_tally_repeat(EvoTally *tally, uint64_t times);
uint64_t evo_tally_rounds(const EvoTally *tally);

/* Points per 100 rounds; 0 without any. evaluation/estimate.h gives a score its interval. */
double evo_tally_score(const EvoTally *tally);
