/* What a warrior can be seen to do in the reference simulator, alone or against a harmless loop. */
#pragma once

#include "tests/support/conduct.h"

typedef struct {
    MarsRules rules;
    MarsWarrior *warrior;
    Conduct *alone;
} Subject;

/* Takes `warrior`. */
Subject *subject_of(const MarsRules *rules, MarsWarrior *warrior);
void subject_free(Subject *subject);

/* That loop: one process, in plain view. */
MarsWarrior *target_new(const MarsRules *rules);

/* The cells that it runs as an imp whose ring closes after `points` steps. */
guint imp_cells(const Subject *subject, uint32_t points);

typedef gboolean (*Trait)(const Subject *subject);

gboolean kills(const Subject *subject);
gboolean gates(const Subject *subject);
gboolean stuns(const Subject *subject);
gboolean scans(const Subject *subject);
gboolean carpets(const Subject *subject);
gboolean strikes_two_places(const Subject *subject);
gboolean captures(const Subject *subject);
gboolean bombs(const Subject *subject);
gboolean overwrites(const Subject *subject);
gboolean clears(const Subject *subject);
gboolean clears_twice(const Subject *subject);
gboolean replicates(const Subject *subject);
gboolean launches_imps(const Subject *subject);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Subject, subject_free)
