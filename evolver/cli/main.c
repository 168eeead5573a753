/* redbreed-main, which has every command. front.c starts it. */
#include <pthread.h>
#include <stdio.h>

#include "evolver/base/error.h"
#include "evolver/base/paths.h"
#include "evolver/cli/commands.h"
#include "evolver/cli/program.h"

typedef struct {
    const char *name;
    EvoCommandFunction run;
    const char *summary;
} EvoCommand;

/* Help lists these in order, so everyday commands come first. */
static const EvoCommand commands[] = {
    {"evolve", evo_cmd_evolve, "Breed warriors in a new run"},
    {"resume", evo_cmd_resume, "Continue a run from its last checkpoint"},
    {"status", evo_cmd_status, "Show how a run stands"},
    {"export", evo_cmd_export, "Write a run's champion as a hill entry"},
    {"report", evo_cmd_report, "Write a web page about a run"},
    {"score", evo_cmd_score, "Score warriors against a hill"},
    {"rank", evo_cmd_rank, "Rank a collection, and find the places of warriors in it"},
    {"watch", evo_cmd_watch, "Write a web page that replays a round"},
    {"tune", evo_cmd_tune, "Search for better constants in a warrior"},
    {"sweep", evo_cmd_sweep, "Score a warrior at every value of one or two constants"},
    {"blueprint", evo_cmd_blueprint, "List the blueprints, or build a warrior from them"},
    {"import", evo_cmd_import, "Collect warriors from files, archives and prose"},
    {"hill", evo_cmd_hill, "Keep a local King of the Hill"},
    {"devices", evo_cmd_devices, "List the GPUs, and measure their speed"},
    {"battle", evo_cmd_battle, "Play warriors against each other, as pMARS does"},
    {"asm", evo_cmd_asm, "Assemble Redcode and print the listing"},
};

static void print_help(FILE *stream)
{
    fputs("Usage: redbreed COMMAND [OPTION...]\n\nBreeds Core War warriors.\n\nCommands:\n",
          stream);
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
        fprintf(stream, "  %-11s%s\n", commands[i].name, commands[i].summary);
    }
    fputs("\n'redbreed COMMAND --help' gives a command's options, 'redbreed --version' the "
          "version,\nand 'redbreed --data-dir' the folder of the built-in hills and blueprints."
          "\n\nExample:\n  redbreed evolve --time 1m\n",
          stream);
}

static gboolean dispatch(char **argv, GError **error)
{
    const char *name = argv[0];
    if (g_str_equal(name, "--help") || g_str_equal(name, "-h") || g_str_equal(name, "help")) {
        print_help(stdout);
        return TRUE;
    }
    if (g_str_equal(name, "--version")) {
        puts(PACKAGE_STRING);
        return TRUE;
    }
    if (g_str_equal(name, "--data-dir")) {
        g_autofree char *folder = evo_data_path("");
        puts(folder);
        return TRUE;
    }
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(name, commands[i].name)) {
            evo_program_name_command(name);
            return commands[i].run(argv, error);
        }
    }
    return evo_fail(error, EVO_ERROR_USAGE, "'%s' is not a command; 'redbreed --help' lists them",
                    name);
}

int main(int argc, char **argv)
{
    /* Users started `redbreed`, and look for that name in ps and killall. */
    pthread_setname_np(pthread_self(), "redbreed");
    if (argc < 2) {
        print_help(stderr);
        return EVO_ERROR_USAGE;
    }
    return evo_program_run(dispatch, argv);
}
