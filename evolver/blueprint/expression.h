/* The arithmetic of marks. Unlike Redcode's, it has C's precedence, names that stand for values
 * rather than for text, and the functions gcd, inverse, mingap and maxgap. */
#pragma once

#include <glib.h>
#include <stdint.h>
#include <string.h>

/* Gives the value of a name that is `length` bytes long, or returns FALSE. */
typedef gboolean (*EvoNameLookup)(const char *name, gsize length, int64_t *value,
                                  gconstpointer data);

typedef enum {
    EVO_EXPRESSION_OK,
    EVO_EXPRESSION_NO_VALUE, /* well formed, but it divides by zero or overflows */
    EVO_EXPRESSION_UNKNOWN_NAME,
    EVO_EXPRESSION_MALFORMED,
} EvoExpressionStatus;

/* Evaluates the longest expression at the start of `text`. `end`, unless NULL, receives where
 * reading stopped: at what follows the expression, or at the fault. */
EvoExpressionStatus evo_expression_evaluate(const char *text, EvoNameLookup lookup,
                                            gconstpointer data, int64_t *value, const char **end);

/* The length of the name at the start of `text`; 0 if there is none. */
gsize evo_name_length(const char *text);

/* Whether the `length` bytes at `name` are `wanted`, which may be NULL. */
static inline gboolean evo_name_is(const char *name, gsize length, const char *wanted)
{
    return wanted != NULL && name[0] == wanted[0] && strncmp(name, wanted, length) == 0 &&
           wanted[length] == '\0';
}

/* Whether the name at the start of `text` is that word, or an opcode, in any letter case. */
gboolean evo_starts_with_word(const char *text, const char *word);
gboolean evo_starts_with_opcode(const char *text);

int64_t evo_gcd(int64_t a, int64_t b);

/* The number from 1 up that gives 1 when multiplied by `value` in this core, or 0 if none does. */
int64_t evo_inverse(int64_t value, uint32_t core_size);
