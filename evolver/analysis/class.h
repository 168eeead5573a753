/* A warrior's class, such as "paper/stone": how it fights, as seen by watching it run. */
#pragma once

#include <glib.h>

#include "mars/rules.h"
#include "mars/warrior.h"

/* In the order in which a hybrid's name has them. */
typedef enum {
    EVO_CLASS_PAPER = 1 << 0,
    EVO_CLASS_STONE = 1 << 1,
    EVO_CLASS_SCANNER = 1 << 2,
    EVO_CLASS_ONE_SHOT = 1 << 3,
    EVO_CLASS_VAMPIRE = 1 << 4,
    EVO_CLASS_CLEAR = 1 << 5,
    EVO_CLASS_IMP = 1 << 6,
} EvoClassPart;

typedef struct {
    guint parts; /* EvoClassPart bits; for a P-space warrior, of all that it switches between */
    gboolean has_quickscan;
    gboolean has_pspace;
} EvoClass;

/* Takes a few rounds' time. Thread-safe. */
EvoClass evo_class_of(const MarsRules *rules, const MarsWarrior *warrior);

/* A new array with the EvoClass of each warrior. */
GArray *evo_classes_of(const MarsRules *rules, const GPtrArray *warriors);

/* Such as "paper/stone", or "other" if it has no part. The string lasts for ever. */
const char *evo_class_name(const EvoClass *class);

/* The name, followed by " +Q" for a quickscan and " +P" for P-space. It too lasts for ever. */
const char *evo_class_label(const EvoClass *class);
