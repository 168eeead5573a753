/* A bred warrior as a hill entry, ready to send. */
#pragma once

#include <glib.h>

#include "evolver/base/tally.h"
#include "evolver/export/credits.h"
#include "evolver/rewrite/ancestor.h"
#include "evolver/task/task.h"
#include "mars/rules.h"
#include "mars/warrior.h"

/* Borrows all that it points at. */
typedef struct {
    const MarsRules *rules;
    const MarsWarrior *warrior;
    const char *recipe; /* what it was built from, or NULL */
    GStrv credits; /* "NAME by AUTHOR" for each seed that is recorded as a donor; may be NULL */
    EvoOrigins origins;
    const char *old_recipe; /* without a recipe: that of its latest ancestor with one, or NULL */
    uint64_t generation;    /* when it was born */
    const char *name;       /* NULL for one made from the code, such as "Redbreed 3f9a2c" */
    const char *author;     /* NULL for "redbreed" */
    EvoScore score;         /* stated unless it has no rounds */
    guint opponents;
    gboolean is_weighted; /* the score, not the holdout */
    EvoScore holdout;     /* likewise */
    guint holdout_opponents;
    const EvoTask *task; /* if set, the program is measured on it in place of the scores */
} EvoEntry;

/* Source that assembles to the warrior's code, in lines that mail leaves whole. It is an ancestor's
 * source with the changes written in, if the origins have one. The caller frees it. */
char *evo_entry_text(const EvoEntry *entry);

/* The source of its closest ancestor with the changes written in, or NULL (see ancestor.h). */
GBytes *evo_entry_source(const EvoEntry *entry);

/* What follows the header: `source` in lines that fit, or a listing with made-up labels if it is
 * NULL or might assemble to other code on a hill. The caller frees it. */
char *evo_entry_body(GBytes *source, const MarsWarrior *warrior, const MarsRules *rules);

/* "NAME by AUTHOR" for each seed whose code it holds (see credits.h). The caller frees them. */
GStrv evo_entry_credits(const EvoEntry *entry);

/* The name that the text gives it. The caller frees it. */
char *evo_entry_name(const EvoEntry *entry);
const char *evo_entry_author(const EvoEntry *entry);

/* The bytes of a name or an author that fit on their header lines; the rest is cut off. */
enum { EVO_ENTRY_FIELD_BYTES = 64 };
