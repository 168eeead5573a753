#include <stdio.h>

#include "evolver/cli/commands.h"
#include "evolver/cli/options.h"
#include "mars/assembler.h"

gboolean evo_cmd_asm(int argc, char **argv, GError **error)
{
    g_auto(EvoRulesOptions) rules_options = {0};
    gboolean wants_load_file = FALSE;
    const GOptionEntry entries[] = {
        {"assemble", 'A', 0, G_OPTION_ARG_NONE, &wants_load_file,
         "Print a load file, as 'pmars -A' does from 0.9.4 on", NULL},
        {0},
    };
    g_autoptr(GOptionContext) context = evo_options_new(
        "FILE",
        "Assembles Redcode and prints what 'pmars -r 0' prints. FILE may be - for standard input.",
        "redbreed asm --rules nano warrior.red", entries, &rules_options);
    MarsRules rules;
    if (!evo_options_parse(context, &argc, &argv, 1, 1, error) ||
        !evo_rules_options_apply(&rules_options, NULL, &rules, error)) {
        return FALSE;
    }
    rules.warriors = 1;
    if (!mars_rules_check(&rules, error)) {
        return FALSE;
    }
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    const MarsAssemblyOptions options = {.warnings = warnings};
    g_autoptr(MarsWarrior) warrior = mars_assemble_file(argv[1], &rules, &options, error);
    evo_print_warnings(warnings);
    if (warrior == NULL) {
        return FALSE;
    }
    if (!mars_rules_check_bans(&rules, warrior, error)) {
        g_autofree char *shown = mars_printable(argv[1]);
        g_prefix_error(error, "%s: ", shown);
        return FALSE;
    }
    g_autofree char *listing = (wants_load_file ? mars_load_file : mars_listing)(warrior, &rules);
    fputs(listing, stdout);
    return TRUE;
}
