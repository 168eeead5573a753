/* Plays a bomber against an imp at every position, with the installed library:
 *
 *     cc duel.c $(pkg-config --cflags --libs redbreed-mars) -o duel
 */
#include <mars/assembler.h>
#include <mars/battle.h>
#include <stdio.h>

static MarsProgram *load(const MarsRules *rules, const char *source, GError **error)
{
    g_autoptr(MarsWarrior) warrior = mars_assemble(source, strlen(source), rules, NULL, error);
    return warrior != NULL ? mars_program_new(rules, warrior) : NULL;
}

static gboolean duel(GError **error)
{
    MarsRules rules;
    if (!mars_rules_lookup("nano", &rules, error)) {
        return FALSE;
    }
    g_autoptr(MarsProgram) bomber = load(&rules, "add #12, 3\n mov 2, @2\n jmp -2\n", error);
    g_autoptr(MarsProgram) imp = bomber != NULL ? load(&rules, "mov 0, 1\n", error) : NULL;
    if (imp == NULL) {
        return FALSE;
    }
    g_autoptr(MarsSimulator) simulator = mars_simulator_new(&rules);
    const MarsProgram *programs[] = {bomber, imp};
    const MarsBattlePlan plan = {
        .rounds = 2 * mars_rules_positions(&rules), .seed = 1, .permute = TRUE};
    MarsBattleResult result;
    mars_battle_run(simulator, programs, 2, &plan, &result);
    const uint32_t *counts = result.results[0];
    printf("Results: %u %u %u\n", counts[1], counts[0], counts[2]);
    return TRUE;
}

int main(void)
{
    g_autoptr(GError) error = NULL;
    if (!duel(&error)) {
        fprintf(stderr, "%s\n", error->message);
        return 1;
    }
    return 0;
}
