#include <stdio.h>

#include "evolver/base/paths.h"
#include "evolver/cli/commands.h"
#include "evolver/cli/options.h"
#include "evolver/cli/output.h"
#include "evolver/cli/reading.h"
#include "evolver/exec/speed-test.h"
#include "mars/gpu/proof.h"

#ifdef HAVE_OPENCL
enum { CHECKED_CYCLES = 40000000 };

/* A device that fails gets a row that says so, since the others may still be of use. */
static gboolean print_speed(const MarsGpu *gpu, const char *preset, GError **error)
{
    MarsRules rules;
    mars_rules_lookup(preset, &rules, NULL);
    g_autofree char *folder = g_build_filename("hills", preset, NULL);
    g_autofree char *path = evo_data_path(folder);
    g_autoptr(GPtrArray) hill =
        evo_read_warriors((char *[]){path, NULL}, &rules, "built-in hill", FALSE, error);
    if (hill == NULL) {
        return FALSE;
    }
    g_autoptr(GError) fault = NULL;
    g_autoptr(MarsDevice) device = mars_device_new(gpu, &rules, FALSE, NULL, &fault);
    g_autoptr(EvoSpeedTest) test =
        device != NULL && mars_device_prove(device, MARS_PROOF_TRIALS, &fault)
            ? evo_speed_test_new(&rules, hill, evo_speed_test_rounds(device),
                                 CHECKED_CYCLES / rules.max_cycles)
            : NULL;
    EvoGpuSpeed speed;
    if (test != NULL && evo_speed_test_run(test, device, &speed, &fault)) {
        printf("   %-6s %7.0f million turns a second, or %.2f times one thread of the processor\n",
               preset, speed.kernel / 1e6, speed.kernel / test->speed);
    } else {
        printf("   %-6s cannot be played, because %s\n", preset, fault->message);
    }
    return evo_flush_output(error);
}
#endif

gboolean evo_cmd_devices(char **argv, GError **error)
{
    static const EvoUsage usage = {
        "", 0, 0, "Lists the devices that --gpu can name, and measures each on the built-in hills.",
        "redbreed devices"};
    if (!evo_options_parse(argv, &usage, NULL, NULL, NULL, error)) {
        return FALSE;
    }
    g_autoptr(GError) cause = NULL;
    const GArray *gpus = mars_gpu_list(&cause);
    if (gpus == NULL) {
        printf("No devices: %s.\n", cause->message);
    }
    for (guint i = 0; gpus != NULL && i < gpus->len; i++) {
        const MarsGpu *gpu = &g_array_index(gpus, MarsGpu, i);
        printf("%u  %s, %u units, %.1f GB%s\n", i, gpu->name, gpu->units, (double)gpu->memory / 1e9,
               gpu->is_processor ? "; a processor, which --gpu auto never uses" : "");
#ifdef HAVE_OPENCL
        if (!print_speed(gpu, "nano", error) || !print_speed(gpu, "tiny", error) ||
            !print_speed(gpu, "94nop", error)) {
            return FALSE;
        }
#endif
    }
    return TRUE;
}
