/* How the tables and the JSON of score and rank name a warrior. */
#pragma once

#include "evolver/analysis/class.h"
#include "evolver/base/json.h"
#include "evolver/base/tally.h"
#include "evolver/task/measure.h"
#include "mars/warrior.h"

/* "NAME (FILE)", or the file alone if it has no name. It leaves out the file's folder, and is fit
 * to print. The caller frees it. */
char *evo_warrior_label(const MarsWarrior *warrior);

/* "NAME by AUTHOR (PATH)". Likewise. */
char *evo_warrior_title(const MarsWarrior *warrior);

/* Sets "file", "name" and "author". */
void evo_json_set_warrior(JsonObject *object, const MarsWarrior *warrior);

/* Sets "class", "quickscan" and "pspace". */
void evo_json_set_class(JsonObject *object, const EvoClass *class);

/* Sets "score" and "margin". */
void evo_json_set_score(JsonObject *object, const EvoScore *score);

/* Prints the object on standard output between two texts, and unrefs it. */
void evo_json_print(const char *before, JsonObject *object, const char *after);

/* Sets "cases", "solved", "length", "cycles" and "cost". */
void evo_json_set_measure(JsonObject *object, const EvoMeasure *measure);
