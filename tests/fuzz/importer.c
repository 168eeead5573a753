/* libFuzzer target: any file gives findings, whose clean texts assemble to their warriors. */
#include <string.h>

#include "evolver/collection/collection.h"
#include "mars/assembler.h"
#include "tests/fuzz/target.h"

static void check_warrior(const EvoFinding *finding)
{
    assert_printable(finding->text);
    const MarsAssemblyOptions options = {
        .warriors = finding->rules.warriors, .rounds = EVO_HILL_ROUNDS, .verbatim = TRUE};
    g_autoptr(MarsWarrior) again =
        mars_assemble(finding->text, strlen(finding->text), &finding->rules, &options, NULL);
    g_assert_true(again != NULL && mars_warrior_same_code(again, finding->warrior));
    g_assert_true(mars_rules_check_warrior(&finding->rules, again, NULL));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const MarsRules rules = mars_rules_default();
    g_autoptr(GPtrArray) findings = evo_finding_array_new();
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    EvoExtractor extractor = {.rules = &rules, .any_preset = size % 5 == 0, .findings = findings};
    evo_walk_bytes(size % 2 == 0 ? "post.txt" : "warrior.red", bytes, evo_extract, &extractor);
    for (guint i = 0; i < findings->len; i++) {
        const EvoFinding *finding = findings->pdata[i];
        if (finding->warrior != NULL) {
            check_warrior(finding);
        } else {
            assert_printable(finding->remark);
        }
    }
    return 0;
}
