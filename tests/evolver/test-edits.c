/* The edits that breed programs for a task. */
#include <string.h>

#include "evolver/synthesis/edits.h"
#include "tests/support/breeding.h"

static const char TASK[] = "name = Any\n[one]\nload 100 = 1\nexpect 101 = 1\n";

/* Counts the children, of so many, that have the code of `wanted`. */
static guint count_children(const char *source, const char *wanted, guint children)
{
    const MarsRules rules = breeding_rules("tiny");
    g_autoptr(EvoTask) task = evo_task_parse(TASK, "any.task", &rules, NULL);
    g_assert_nonnull(task);
    g_autoptr(MarsWarrior) parent = breeding_warrior(&rules, source);
    g_autoptr(MarsWarrior) expected = breeding_warrior(&rules, wanted);
    g_autoptr(MarsWarrior) child = mars_warrior_new(NULL, 0, 0);
    child->code = g_renew(MarsInstruction, child->code, rules.max_length);
    EvoEditor *editor = evo_editor_new(task);
    EvoRng rng = evo_rng_new(1, 0);
    guint count = 0;
    for (guint i = 0; i < children; i++) {
        memcpy(child->code, parent->code, parent->length * sizeof *child->code);
        child->length = parent->length;
        child->start = parent->start;
        evo_editor_mutate(editor, child, &rng);
        count += mars_warrior_same_code(child, expected);
    }
    evo_editor_free(editor);
    return count;
}

/* One edit in a few hundred is any given deletion; chance alone would take far more. */
static void test_a_deletion_keeps_a_stored_pointer_right(void)
{
    g_assert_cmpuint(count_children("top mov #top+100-ptr, ptr\n nop 0, 0\n mov @ptr, top+101\n"
                                    "ptr dat #0, #0\n",
                                    "top mov #top+100-ptr, ptr\n mov @ptr, top+101\n"
                                    "ptr dat #0, #0\n",
                                    4000),
                     >=, 10);
}

static void test_a_variable_moves_with_all_its_users(void)
{
    g_assert_cmpuint(count_children("mov.b 100, old\n add.b old, old\n new dat #0, #0\n"
                                    "old dat #0, #0\n",
                                    "mov.b 100, new\n add.b new, new\n new dat #0, #0\n"
                                    "old dat #0, #0\n",
                                    20000),
                     >=, 5);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/edits/stored-pointer", test_a_deletion_keeps_a_stored_pointer_right);
    g_test_add_func("/edits/variable", test_a_variable_moves_with_all_its_users);
    return g_test_run();
}
