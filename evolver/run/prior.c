#include "evolver/run/prior.h"

#include "evolver/base/paths.h"
#include "evolver/recipe/genome.h"

enum { MOST_DESIGNS = 6, MOST_OF_FAMILY = 3 };

/* The preset whose prior suits the rules, or NULL. P-space and a ban change which designs are
 * legal, but hardly which are good. */
static char *find_prior(const MarsRules *rules)
{
    for (guint i = 0; mars_rules_preset(i) != NULL; i++) {
        const MarsRules *preset = mars_rules_preset(i);
        g_autofree char *name = g_strconcat("priors/", preset->name, ".txt", NULL);
        g_autofree char *path = evo_data_path(name);
        if (preset->core_size == rules->core_size && preset->max_length == rules->max_length &&
            preset->max_processes == rules->max_processes && preset->icws88 == rules->icws88 &&
            g_file_test(path, G_FILE_TEST_EXISTS)) {
            return g_steal_pointer(&path);
        }
    }
    return NULL;
}

void evo_prior_read(EvoProblem *problem)
{
    g_autofree char *path = find_prior(&problem->rules);
    g_autofree char *text = NULL;
    if (problem->tuning || problem->parameters.untuned || path == NULL ||
        !g_file_get_contents(path, &text, NULL, NULL)) {
        return;
    }
    g_autoptr(EvoLibrary) library = evo_problem_library(problem, NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        g_autoptr(MarsWarrior) warrior =
            **line != '#' ? evo_recipe_build(library, *line, NULL) : NULL;
        if (warrior != NULL) {
            g_ptr_array_add(problem->prior, g_strdup(*line));
        }
    }
}

static int by_bound(gconstpointer a, gconstpointer b)
{
    const EvoDesignStanding *one = a;
    const EvoDesignStanding *other = b;
    const double lead =
        one->score - 2 * one->standard_error - (other->score - 2 * other->standard_error);
    return (lead < 0) - (lead > 0);
}

char *evo_prior_text(const GPtrArray *runs)
{
    const EvoProblem *problem = evo_archive_state(runs->pdata[0])->problem;
    g_autoptr(EvoLibrary) library = evo_problem_library(problem, NULL);
    g_autoptr(GArray) designs = g_array_new(FALSE, FALSE, sizeof(EvoDesignStanding));
    for (guint i = 0; i < runs->len; i++) {
        const GArray *own = evo_archive_state(runs->pdata[i])->designs;
        g_array_append_vals(designs, own->data, own->len);
    }
    g_array_sort(designs, by_bound);
    GString *text =
        g_string_new("# Designs, best first, as 'redbreed blueprint prior' writes them.\n");
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GHashTable) families = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < designs->len && g_hash_table_size(seen) < MOST_DESIGNS; i++) {
        const EvoIndividual *best = g_array_index(designs, EvoDesignStanding, i).best;
        g_autoptr(EvoGenome) genome =
            library != NULL && best->recipe != NULL && best->credits[0] == NULL
                ? evo_genome_new(library, best->recipe)
                : NULL;
        if (genome == NULL) {
            continue;
        }
        const uint64_t key = evo_genome_design(genome);
        g_autofree char *family = evo_recipe_family(best->recipe);
        const guint fellows = GPOINTER_TO_UINT(g_hash_table_lookup(families, family));
        if (fellows < MOST_OF_FAMILY && g_hash_table_add(seen, g_memdup2(&key, sizeof key))) {
            g_hash_table_insert(families, g_steal_pointer(&family), GUINT_TO_POINTER(fellows + 1));
            g_string_append_printf(text, "%s\n", best->recipe);
        }
    }
    return g_string_free(text, FALSE);
}
