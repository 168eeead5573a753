/* The report being written, its sections, and what they share. */
#pragma once

#include <glib.h>

#include "evolver/report/champion-entry.h"
#include "evolver/report/gains.h"
#include "evolver/viewer/frame.h"

/* Borrows all that it points at. */
typedef struct {
    GString *out;
    const char *run; /* its folder */
    const MarsRules *rules;
    const EvoRunState *state;
    const EvoArchivedChampion *reigning;
    const EvoChampion *champion;      /* its own part of that */
    MarsWarrior *warrior;             /* and its code */
    const EvoArchivedChampion *first; /* the run's first champion on the present hill */
    const GArray *history;            /* EvoHistoryPoint */
    EvoGains gains;
    const GArray *designs; /* EvoDesignRow */
    const char *rival;     /* another run's folder, or NULL */
    const GArray *rival_history;
    const char *rival_note; /* whether its scores can be compared */
} EvoPage;

void evo_section_scores(const EvoPage *page);    /* over time */
void evo_section_designs(const EvoPage *page);   /* the leading ones */
void evo_section_battles(const EvoPage *page);   /* pictures, with the commands that replay them */
void evo_section_opponents(const EvoPage *page); /* results against each, and against each class */
void evo_section_source(const EvoPage *page);
void evo_section_ancestry(const EvoPage *page);
void evo_section_elites(const EvoPage *page);
void evo_section_operators(const EvoPage *page); /* which of them pay */
void evo_section_task(const EvoPage *page);      /* the ancestors, measured on fresh cases */

/* Appends the entry's text, with its comments set off. */
void evo_page_source(const EvoPage *page, const EvoEntry *entry);

/* Such as "3.5 h". */
EvoFormatted evo_page_duration(double seconds);

/* A path as a page may show it: only its last part, unless it leads down from the current folder.
 * The second does that to each path in a command line. The caller frees the printable result. */
char *evo_page_path(const char *path);
char *evo_page_command(const char *command);
