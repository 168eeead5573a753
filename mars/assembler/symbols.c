/* The names of an assembly, and the memory that holds them. */
#include <string.h>

#include "mars/assembler/assembly.h"

enum { BLOCK_SIZE = 16384 };

gpointer mars_assembly_allocate(Assembly *assembly, gsize size)
{
    size = (size + sizeof(gpointer) - 1) / sizeof(gpointer) * sizeof(gpointer);
    if (size > assembly->spare_size) {
        assembly->spare_size = MAX(size, (gsize)BLOCK_SIZE);
        assembly->spare = g_malloc(assembly->spare_size);
        g_ptr_array_add(assembly->blocks, assembly->spare);
    }
    assembly->spare += size;
    assembly->spare_size -= size;
    return assembly->spare - size;
}

const char *mars_assembly_keep(Assembly *assembly, const char *text, gsize length)
{
    char *copy = mars_assembly_allocate(assembly, length + 1);
    memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

/* FNV-1a. */
static guint hash_name(gconstpointer key)
{
    const Token *name = key;
    guint32 hash = 2166136261U;
    for (uint32_t i = 0; i < name->length; i++) {
        hash = (hash ^ (guchar)name->text[i]) * 16777619U;
    }
    return hash;
}

static gboolean same_name(gconstpointer first, gconstpointer second)
{
    const Token *a = first;
    const Token *b = second;
    return a->length == b->length && memcmp(a->text, b->text, a->length) == 0;
}

Symbol *mars_assembly_find(const Assembly *assembly, Token name)
{
    Symbol *symbol = g_hash_table_lookup(assembly->symbols, &name);
    return symbol != NULL && symbol->kind != SYMBOL_UNDEFINED ? symbol : NULL;
}

Symbol *mars_assembly_intern(Assembly *assembly, Token name)
{
    Symbol *symbol = g_hash_table_lookup(assembly->symbols, &name);
    if (symbol == NULL) {
        name.text = mars_assembly_keep(assembly, name.text, name.length);
        symbol = mars_assembly_allocate(assembly, sizeof *symbol);
        *symbol = (Symbol){.name = name};
        g_hash_table_add(assembly->symbols, symbol);
    }
    return symbol;
}

const Symbol *mars_assembly_find_similar(const Assembly *assembly, Token name)
{
    GHashTableIter symbols;
    gpointer entry = NULL;
    g_hash_table_iter_init(&symbols, assembly->symbols);
    while (g_hash_table_iter_next(&symbols, &entry, NULL)) {
        const Symbol *symbol = entry;
        if (symbol->kind != SYMBOL_UNDEFINED && mars_token_is(name, symbol->name.text)) {
            return symbol;
        }
    }
    return NULL;
}

void mars_assembly_predefine(Assembly *assembly)
{
    const MarsRules *rules = assembly->rules;
    const struct {
        const char *name;
        uint32_t value;
    } constants[] = {
        {"CORESIZE", rules->core_size},
        {"MAXPROCESSES", rules->max_processes},
        {"MAXCYCLES", rules->max_cycles},
        {"MAXLENGTH", rules->max_length},
        {"MINDISTANCE", rules->min_distance},
        {"PSPACESIZE", rules->pspace_size},
        {"ROUNDS", assembly->options.rounds},
        {"WARRIORS", assembly->options.warriors},
        {"VERSION", mars_rules_pmars_version(rules)},
        /* Only 0.9.4 has these two. */
        {"READLIMIT", rules->read_limit != 0 ? rules->read_limit : rules->core_size},
        {"WRITELIMIT", rules->write_limit != 0 ? rules->write_limit : rules->core_size},
    };
    const guint count =
        G_N_ELEMENTS(constants) - (mars_rules_dialect(rules) == MARS_PMARS_094 ? 0 : 2);
    if (assembly->symbols == NULL) {
        assembly->symbols = g_hash_table_new(hash_name, same_name);
    }
    for (guint i = 0; i < count; i++) {
        const Token value = mars_token_of_number((int32_t)MIN(constants[i].value, G_MAXINT32),
                                                 mars_assembly_allocate(assembly, NUMBER_SIZE));
        Line *line = mars_assembly_allocate(assembly, sizeof *line);
        *line = (Line){value.text, value.length, 0};
        Symbol *symbol = mars_assembly_intern(assembly, peek_token(constants[i].name));
        symbol->kind = SYMBOL_MACRO;
        symbol->macro = mars_assembly_allocate(assembly, sizeof *symbol->macro);
        *symbol->macro = (Macro){line, 1, FALSE};
    }
}
