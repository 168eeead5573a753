/* Finds the warriors in one file, each with a clean source of its own. */
#pragma once

#include <glib.h>

#include "evolver/collection/document.h"
#include "evolver/collection/walk.h"
#include "mars/rules.h"
#include "mars/warrior.h"

/* What ROUNDS stands for, since no match is known yet. */
enum { EVO_HILL_ROUNDS = 200 };

/* A warrior, or something that is not one. Owns its fields. */
typedef struct {
    char *source;         /* the file, with ":LINE" if it has several pieces; not printable */
    MarsWarrior *warrior; /* NULL if there is none */
    char *text;           /* the warrior alone, as UTF-8 that pMARS reads to the same code */
    MarsRules rules;      /* that it was assembled under */
    char *remark;         /* printable: why there is no warrior, or else NULL or a warning */
    gboolean bad;         /* it was meant as a warrior, or may have held some */
} EvoFinding;

/* An empty array that frees the findings put in it. */
GPtrArray *evo_finding_array_new(void);

typedef struct {
    const MarsRules *rules;
    gboolean any_preset; /* a warrior that `rules` refuse may fit a preset instead */
    gboolean opponents;  /* assemble as a battle's later warriors */
    GPtrArray *findings; /* receives the results */
} EvoExtractor;

/* Adds at least one finding. */
void evo_extract(EvoExtractor *extractor, const EvoFile *file);

/* Whether a hill with `rules` would accept the piece. */
gboolean evo_extract_fits(const EvoDocument *document, const EvoPiece *piece,
                          const MarsRules *rules);
