/* A hill's standings as the newsletters print them, and as JSON. The caller frees each string. */
#pragma once

#include "evolver/hill/hill.h"

/* The rules, size, retirement age and rounds, a line each. */
char *evo_bulletin_specs(const EvoHillSettings *settings);

/* The members' table alone. */
char *evo_bulletin_table(const EvoStandings *standings);

/* The specifications, the table, what's new, what's no more, and the hall of fame. */
char *evo_bulletin_text(const EvoHillSettings *settings, const EvoStandings *standings);
char *evo_bulletin_json(const EvoHillSettings *settings, const EvoStandings *standings);
