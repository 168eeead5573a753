/* A command's options, as a table from which they are parsed, checked and listed by --help. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "evolver/base/rules-options.h"

/* One of the pointers says where its value goes. If the option is not given, that stays as it was.
 * Text is the bytes as typed, and is never to be freed. A table ends with {0}. */
typedef struct {
    const char *name;
    char letter;
    const char *placeholder;
    const char *help; /* NULL hides it */
    gboolean *on;
    char **text;   /* must start as NULL */
    char ***texts; /* of an option that may be repeated */
    uint32_t *count;
    uint64_t *large_count;
    uint64_t least; /* for either count */
    uint64_t most;
    const char *heading; /* begins a new part of --help */
} EvoOption;

typedef struct {
    const char *arguments;
    guint least; /* plain arguments */
    guint most;
    const char *summary;
    const char *example;
} EvoUsage;

/* Leaves only the plain arguments after argv[0]. The last three may be NULL. `shared` is a second
 * table, and `rules` receives the flags of the rules as text that is never to be freed. */
gboolean evo_options_parse(char **argv, const EvoUsage *usage, const EvoOption *own,
                           const EvoOption *shared, EvoRulesOptions *rules, GError **error);

EvoOption evo_gpu_option(char **text);
