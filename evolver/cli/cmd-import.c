#include "evolver/base/error.h"
#include "evolver/cli/commands.h"

gboolean evo_cmd_import(G_GNUC_UNUSED int argc, char **argv, GError **error)
{
    return evo_fail(error, EVO_ERROR_FAILED, "%s is not built yet", argv[0]);
}
