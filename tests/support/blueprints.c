#include "tests/support/blueprints.h"

#include <string.h>

MarsRules test_rules(const char *preset)
{
    MarsRules rules;
    g_assert_true(mars_rules_lookup(preset, &rules, NULL));
    return rules;
}

static GVariant *append_sources(GVariantBuilder *builder, const char *const *sources)
{
    for (guint i = 0; sources[i] != NULL; i++) {
        g_autofree char *name = g_strdup_printf("%u.red", i);
        g_variant_builder_add(
            builder, "(s@ay)", name,
            g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, sources[i], strlen(sources[i]), 1));
    }
    return g_variant_ref_sink(g_variant_builder_end(builder));
}

GVariant *test_blueprints(const char *const *sources)
{
    GVariantBuilder builder = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(EVO_BLUEPRINTS_TYPE));
    return append_sources(&builder, sources);
}

EvoLibrary *test_library(const char *preset, const char *const *sources)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GVariant) built_in = evo_blueprints_read(TRUE, NULL, &error);
    g_assert_no_error(error);
    GVariantBuilder builder = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(EVO_BLUEPRINTS_TYPE));
    for (gsize i = 0; i < g_variant_n_children(built_in); i++) {
        g_autoptr(GVariant) file = g_variant_get_child_value(built_in, i);
        g_autoptr(GVariant) text = g_variant_get_child_value(file, 1);
        if (g_strstr_len(g_variant_get_data(text), (gssize)g_variant_get_size(text),
                         ";@blueprint body") == NULL) {
            g_variant_builder_add_value(&builder, file);
        }
    }
    g_autoptr(GVariant) blueprints = append_sources(&builder, sources);
    const MarsRules rules = test_rules(preset);
    EvoLibrary *library = evo_library_new(blueprints, &rules, &error);
    g_assert_no_error(error);
    return library;
}

EvoLibrary *test_built_in_library(const char *preset)
{
    g_autoptr(GVariant) blueprints = evo_blueprints_read(TRUE, NULL, NULL);
    g_assert_nonnull(blueprints);
    const MarsRules rules = test_rules(preset);
    return evo_library_new(blueprints, &rules, NULL);
}

MarsWarrior *test_build(const EvoLibrary *library, const char *recipe)
{
    g_autoptr(GError) error = NULL;
    MarsWarrior *warrior = evo_recipe_build(library, recipe, &error);
    g_assert_no_error(error);
    return warrior;
}

int64_t test_gene(const char *recipe, const char *name)
{
    g_autofree char *pattern = g_strdup_printf("[:,]%s=(-?[0-9]+)", name);
    g_auto(GStrv) pieces = g_regex_split_simple(pattern, recipe, 0, 0);
    g_assert_cmpuint(g_strv_length(pieces), >=, 2);
    return g_ascii_strtoll(pieces[1], NULL, 10);
}

char *test_mutate(const EvoLibrary *library, const char *recipe, TestChange change, EvoRng *rng)
{
    enum { TRIES = 40 };
    if (change == TEST_COMPONENT) {
        return evo_recipe_recompose(library, recipe, rng);
    }
    g_autoptr(EvoGenome) genome = evo_genome_new(library, recipe);
    g_assert_nonnull(genome);
    for (guint i = 0; i < TRIES && genome->genes->len > 0; i++) {
        const guint gene = evo_rng_below(rng, genome->genes->len);
        if (evo_genome_gene(genome, gene)->is_number == (change != TEST_CHOICE)) {
            g_auto(EvoVariant) variant = evo_genome_mutate(genome, gene, change == TEST_NUDGE, rng);
            if (variant.recipe != NULL) {
                return g_steal_pointer(&variant.recipe);
            }
        }
    }
    return NULL;
}
