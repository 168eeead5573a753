/* Finds the warriors in one file, each with a clean source of its own. */
#pragma once

#include <glib.h>

#include "evolver/collection/document.h"
#include "evolver/collection/finding.h"
#include "evolver/collection/walk.h"
#include "mars/rules.h"
#include "mars/warrior.h"

/* The value of ROUNDS in collections, which are assembled before any match is planned. */
enum { EVO_HILL_ROUNDS = 200 };

typedef struct {
    const MarsRules *rules;
    gboolean any_preset; /* a warrior that `rules` refuse may fit a preset instead */
    gboolean opponents;  /* assemble as a battle's later warriors */
    GPtrArray *findings; /* receives the results */
} EvoExtractor;

/* An EvoFileVisitor that gives an EvoExtractor at least one finding. */
void evo_extract(const EvoFile *file, gpointer extractor);

/* Whether a hill with `rules` would accept the piece. */
gboolean evo_extract_fits(const EvoDocument *document, const EvoPiece *piece,
                          const MarsRules *rules);
