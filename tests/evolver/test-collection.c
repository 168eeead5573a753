/* What the readers of hills and seeds hand on, where no command shows it. */
#include "evolver/collection/collection.h"

static void assert_first_name(const char *role, guint count, const char *expected)
{
    g_autofree char *folder =
        g_test_build_filename(G_TEST_DIST, "data", "cases", "input", "dup_nameless-a", NULL);
    const MarsRules rules = mars_rules_default();
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) warriors = evo_collection_load((const char *[]){folder, NULL}, &rules,
                                                        role, EVO_BAD_FILES_FAIL, NULL, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(warriors->len, ==, count);
    g_assert_cmpstr(((const MarsWarrior *)warriors->pdata[0])->name, ==, expected);
}

/* A run keeps the first of equal seeds, and a hill counts a warrior once. */
static void test_the_named_seed_comes_first(void)
{
    assert_first_name("seeds", 2, "Grey Moth");
    assert_first_name("hill", 1, "Grey Moth");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/collection/named-seed-comes-first", test_the_named_seed_comes_first);
    return g_test_run();
}
