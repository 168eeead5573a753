#include "evolver/cli/parameter-list.h"

#include <stdio.h>

void evo_print_parameters(const EvoSettings *settings)
{
    puts("# Change a parameter with --set NAME=VALUE, or edit this list and pass it to --config.");
    for (guint i = 0; evo_setting_at(i) != NULL; i++) {
        const EvoSetting *setting = evo_setting_at(i);
        if (!evo_setting_is_parameter(setting)) {
            continue;
        }
        if (evo_parameter_group(setting) != NULL) {
            printf("\n## %s\n", evo_parameter_group(setting));
        }
        g_autofree char *key = evo_setting_key(setting);
        g_autofree char *value = evo_settings_text(settings, setting);
        printf("\n# %s", setting->help);
        if (setting->most > 0) {
            printf(" (%.15g to %.15g)", setting->least, setting->most);
        }
        printf("\n%s = %s\n", key, value != NULL ? value : "none");
    }
}
