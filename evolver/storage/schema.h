/* The layout of run.sqlite, which docs/run-format.md describes. Private to storage/. */
#pragma once

#include "evolver/storage/database.h"

#define EVO_RUN_DATABASE "run.sqlite"

/* Rows of `individuals`, from the origin to the heir. */
#define EVO_ANCESTOR_ROWS_TYPE "ax"
#define EVO_STATE_TYPE "ay"

/* The history holds thousandths as integers, which take under half the room of reals. */
#define EVO_THOUSANDTHS 1000.0

extern const EvoFormat evo_run_format;

/* Both need a transaction. Readers take a run in the format that it has. Its writer upgrades it
 * with the first checkpoint or change of warriors that it saves, so a resumed run that saves
 * neither stays as it was. */
int64_t evo_run_format_of(EvoDatabase *database);
void evo_run_format_upgrade(EvoDatabase *database);

/* The path of a run's database, or NULL, with an error that says what `directory` is instead. */
char *evo_run_database_path(const char *directory, GError **error);
