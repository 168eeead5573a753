#include <stdio.h>

#include "evolver/cli/battle.h"
#include "evolver/cli/commands.h"
#include "evolver/cli/options.h"

static const EvoUsage USAGE = {
    "FILE", 1, 1,
    "Assembles Redcode and prints what 'pmars -r 0' prints. FILE may be - for standard input.",
    "redbreed asm --rules nano warrior.red"};

gboolean evo_cmd_asm(char **argv, GError **error)
{
    EvoRulesOptions typed = {0};
    gboolean wants_load_file = FALSE;
    const EvoOption table[] = {
        {"assemble", 'A', NULL, "Print a load file, as 'pmars -A' does from 0.9.4 on",
         .on = &wants_load_file},
        {0},
    };
    MarsRules rules;
    if (!evo_options_parse(argv, &USAGE, table, NULL, &typed, error) ||
        !evo_rules_options_apply(&typed, NULL, &rules, error)) {
        return FALSE;
    }
    rules.warriors = 1;
    if (!mars_rules_check(&rules, error)) {
        return FALSE;
    }
    g_autoptr(MarsWarrior) warrior =
        evo_battle_read(&rules, (MarsAssemblyOptions){.path = argv[1]}, FALSE, error);
    if (warrior == NULL) {
        return FALSE;
    }
    g_autofree char *listing = (wants_load_file ? mars_load_file : mars_listing)(warrior, &rules);
    fputs(listing, stdout);
    return TRUE;
}
