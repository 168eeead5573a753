/* Times the assembly of a source like a blueprint: 100 lines, with EQUs and FOR blocks. */
#include <stdio.h>
#include <time.h>

#include "mars/assembler.h"

enum { REPEATS = 5000 };

int main(void)
{
    g_autoptr(GString) source = g_string_new(";redcode-94\n;name Timed\n;assert CORESIZE==8000\n");
    for (guint i = 0; i < 20; i++) {
        g_string_append_printf(source, "step%u   equ     (CORESIZE/%u+17) ; a constant\n", i,
                               i + 3);
    }
    for (guint i = 0; i < 68; i++) {
        g_string_append_printf(source, "cell%u   mov.i   }cell%u+step%u, <cell%u-2 ; a remark\n", i,
                               (i + 5) % 68, i % 20, i / 2);
    }
    for (guint i = 0; i < 3; i++) {
        g_string_append_printf(source, "n for 10\nscan%u&n sne cell0+n*step1, step2*n\nrof\n", i);
    }
    const MarsRules rules = mars_rules_default();
    const clock_t start = clock();
    for (guint i = 0; i < REPEATS; i++) {
        g_autoptr(MarsWarrior) warrior =
            mars_assemble(source->str, source->len, &rules, NULL, NULL);
        g_assert_true(warrior != NULL && warrior->length == 98);
    }
    printf("assembly of 100 lines: %.0f microseconds of CPU\n",
           1e6 * (double)(clock() - start) / CLOCKS_PER_SEC / REPEATS);
    return 0;
}
