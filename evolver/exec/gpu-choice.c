#include "evolver/exec/gpu-choice.h"

#include "evolver/base/error.h"
#include "mars/gpu/gpu.h"

gboolean evo_gpu_choice_parse(const char *text, EvoGpuChoice *choice, GError **error)
{
    *choice = (EvoGpuChoice){g_strcmp0(text, "off") == 0 ? EVO_GPU_OFF : EVO_GPU_AUTO, 0};
    if (text == NULL || g_str_equal(text, "auto") || choice->mode == EVO_GPU_OFF) {
        return TRUE;
    }
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT, &number, NULL)) {
        return evo_fail(error, EVO_ERROR_USAGE,
                        "--gpu must be auto, off or a number from 'redbreed devices', not '%s'",
                        text);
    }
    g_autoptr(GError) cause = NULL;
    const GArray *gpus = mars_gpu_list(&cause);
    if (gpus == NULL) {
        return evo_fail(error, EVO_ERROR_FAILED, "--gpu %s: %s", text, cause->message);
    }
    *choice = (EvoGpuChoice){EVO_GPU_NAMED, (guint)number};
    return number < gpus->len ||
           evo_fail(error, EVO_ERROR_USAGE,
                    "--gpu %s: the last device here is number %u; 'redbreed devices' lists them",
                    text, gpus->len - 1);
}
