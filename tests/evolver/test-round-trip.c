/* Any genome that the rules allow comes back unchanged from export, assembly and import. */
#include <string.h>

#include "evolver/base/rng.h"
#include "evolver/collection/collection.h"
#include "evolver/export/entry.h"
#include "mars/assembler.h"

enum { GENOMES_A_PRESET = 40 };

/* Near cells get labels, and the middle of the core is where the sign turns. */
static uint32_t any_field(EvoRng *rng, const MarsRules *rules)
{
    const int64_t centres[] = {0, rules->core_size / 2, evo_rng_below(rng, rules->core_size)};
    const int64_t centre = centres[evo_rng_below(rng, G_N_ELEMENTS(centres))];
    return mars_field_wrap(centre + evo_rng_between(rng, -6, 6), rules->core_size);
}

static MarsInstruction any_instruction(EvoRng *rng, const MarsRules *rules)
{
    MarsInstruction cell;
    do {
        cell.opcode = evo_rng_below(rng, MARS_OPCODE_COUNT);
        cell.modifier = evo_rng_below(rng, MARS_MODIFIER_COUNT);
        cell.a_mode = evo_rng_below(rng, MARS_MODE_COUNT);
        cell.b_mode = evo_rng_below(rng, MARS_MODE_COUNT);
        cell.a = any_field(rng, rules);
        cell.b = any_field(rng, rules);
    } while (!mars_rules_allow(rules, &cell));
    return cell;
}

static MarsWarrior *any_genome(EvoRng *rng, const MarsRules *rules)
{
    MarsInstruction code[MARS_MAX_LENGTH];
    const uint32_t length =
        evo_rng_chance(rng, 0.2) ? rules->max_length : 1 + evo_rng_below(rng, rules->max_length);
    for (uint32_t i = 0; i < length; i++) {
        code[i] = any_instruction(rng, rules);
    }
    MarsWarrior *warrior = mars_warrior_new(code, length, evo_rng_below(rng, length));
    if (rules->pspace_allowed && evo_rng_chance(rng, 0.2)) {
        warrior->has_pin = TRUE;
        warrior->pin = evo_rng_between(rng, -9999, 9999);
    }
    return warrior;
}

static void check_round_trip(const MarsWarrior *genome, const MarsRules *rules)
{
    const EvoEntry entry = {
        .rules = rules, .warrior = genome, .name = "End\\", .author = "a\nrof\x1b[2J"};
    g_autofree char *text = evo_entry_text(&entry);

    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    const MarsAssemblyOptions options = {.warnings = warnings, .verbatim = TRUE};
    g_autoptr(MarsWarrior) again = mars_assemble(text, strlen(text), rules, &options, &error);
    g_assert_no_error(error);
    g_assert_cmpstr(warnings->len > 0 ? warnings->pdata[0] : NULL, ==, NULL);
    g_assert_true(mars_warrior_same_code(again, genome));

    g_autoptr(GPtrArray) findings = evo_finding_array_new();
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    evo_walk_bytes("entry.txt", bytes, evo_extract,
                   &(EvoExtractor){.rules = rules, .findings = findings});
    g_assert_cmpuint(findings->len, ==, 1);
    const EvoFinding *finding = findings->pdata[0];
    g_assert_true(finding->warrior != NULL && mars_warrior_same_code(finding->warrior, genome));
}

static void test_round_trip(void)
{
    for (guint preset = 0; mars_rules_preset(preset) != NULL; preset++) {
        EvoRng rng = evo_rng_new(88, preset);
        for (guint i = 0; i < GENOMES_A_PRESET; i++) {
            g_autoptr(MarsWarrior) genome = any_genome(&rng, mars_rules_preset(preset));
            check_round_trip(genome, mars_rules_preset(preset));
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/assembler/any-genome-survives-export", test_round_trip);
    return g_test_run();
}
