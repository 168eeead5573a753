/* libFuzzer target: any bytes give a warrior or a printable error, and a listing reads back. */
#include <string.h>

#include "mars/assembler.h"
#include "tests/fuzz/target.h"

static void check_listing(const MarsWarrior *warrior, const MarsRules *rules)
{
    g_autofree char *listing = mars_listing(warrior, rules);
    const char *code = strchr(listing, '\n');
    g_autoptr(MarsWarrior) again = mars_assemble(code, strlen(code), rules, NULL, NULL);
    g_assert_nonnull(again);
    g_assert_cmpmem(again->code, again->length * sizeof *again->code, warrior->code,
                    warrior->length * sizeof *warrior->code);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const presets[] = {"94", "94", "88", "nano"};
    MarsRules rules;
    mars_rules_lookup(presets[size % G_N_ELEMENTS(presets)], &rules, NULL);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    const MarsAssemblyOptions options = {.warnings = warnings};
    g_autoptr(MarsWarrior) warrior =
        mars_assemble((const char *)data, size, &rules, &options, &error);
    g_assert_true((warrior == NULL) == (error != NULL));
    for (guint i = 0; i < warnings->len; i++) {
        assert_printable(warnings->pdata[i]);
    }
    if (warrior != NULL) {
        check_listing(warrior, &rules);
    } else {
        assert_printable(error->message);
    }
    return 0;
}
