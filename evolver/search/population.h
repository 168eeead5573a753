/* All that the search keeps between generations: its lines, the designs that they belong to, and a
 * surrogate model for each family. */
#pragma once

#include "evolver/search/job.h"

/* The record of one design. It lasts while the design has a line. */
typedef struct {
    uint64_t key;
    double work;     /* turns that it has been granted, and those that it counts as having had */
    double spent;    /* turns that its jobs have taken */
    uint64_t gained; /* the generation in which its best line was founded, or last clearly gained */
} EvoDesign;

/* The designs around one body, or around one seed. */
typedef struct {
    uint64_t key;
    double work;             /* turns that its designs have been granted */
    EvoSurrogate *surrogate; /* reference-counted; a change goes to a copy */
} EvoFamily;

typedef struct {
    GPtrArray *lines;       /* EvoSearchLine, best first */
    GArray *designs;        /* EvoDesign */
    GArray *families;       /* EvoFamily */
    double work;            /* turns spent since the run began */
    uint64_t grants;        /* that the scheduler has made */
    uint64_t challenger;    /* the lineage that has begun most lately, or 0 */
    double challenger_work; /* turns that it has been granted */
} EvoPopulation;

EvoPopulation *evo_population_new(void);
EvoPopulation *evo_population_copy(const EvoPopulation *population);
void evo_population_free(EvoPopulation *population);

/* NULL if there is none. */
EvoDesign *evo_population_design(const EvoPopulation *population, uint64_t key);

/* Adds it if there is none. */
EvoFamily *evo_population_family(EvoPopulation *population, uint64_t key);

/* The levels at which work is shared out. Each lies within the one before. */
typedef enum { EVO_LEVEL_FAMILY, EVO_LEVEL_DESIGN, EVO_LEVEL_LINE, EVO_LEVEL_COUNT } EvoLevel;

/* The work of a measured line's family, of its design, or of itself. */
double *evo_population_work(EvoPopulation *population, EvoSearchLine *line, EvoLevel level);

/* Whether two lines compete at that level, since they share the one above it. */
gboolean evo_lines_compete(const EvoSearchLine *one, const EvoSearchLine *other, EvoLevel level);

/* The first of the lines with that design, or NULL. */
EvoSearchLine *evo_population_best_of(const EvoPopulation *population, uint64_t design);

/* The challenger's best line, or NULL. It is never dropped. */
EvoSearchLine *evo_population_best_challenger(const EvoPopulation *population);

/* The best line that descends from a seed, or NULL. It is never dropped. */
EvoSearchLine *evo_population_best_seeded(const EvoPopulation *population);

/* Takes a line, and drops it if another has the same code. */
void evo_population_add(EvoPopulation *population, EvoSearchLine *line);

/* Takes in what a finished job has made. */
void evo_population_file(EvoPopulation *population, const EvoSearchContext *context,
                         EvoSearchJob *job);

/* Sorts the lines, and drops those for which there is no room. */
void evo_population_cull(EvoPopulation *population, const EvoParameters *parameters);

/* A record. Learning takes the lines and the models of another run's, which must be measured anew.
 */
GVariant *evo_population_encode(const EvoPopulation *population);
EvoPopulation *evo_population_decode(GVariant *record, const EvoSearchContext *context);
void evo_population_learn(EvoPopulation *population, GVariant *record,
                          const EvoSearchContext *context);
