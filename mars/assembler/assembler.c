#include "mars/assembler.h"

#include <string.h>

#include "mars/assembler/assembly.h"
#include "mars/error.h"

static void clear_assembly(Assembly *assembly)
{
    g_clear_pointer(&assembly->warrior, mars_warrior_unref);
    g_array_unref(assembly->lines);
    g_array_unref(assembly->statements);
    g_hash_table_unref(assembly->symbols);
    g_ptr_array_unref(assembly->blocks);
    g_string_free(assembly->errors, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Assembly, clear_assembly)

static gboolean expand_and_map(Assembly *assembly)
{
    if (!mars_assembly_expand(assembly)) {
        return FALSE;
    }
    GArray *origins = assembly->options.origins;
    if (origins != NULL) {
        g_array_set_size(origins, 0);
    }
    for (guint i = 0; origins != NULL && i < assembly->statements->len; i++) {
        const Statement *statement = &g_array_index(assembly->statements, Statement, i);
        if (mars_token_keyword(peek_token(statement->text)) < KEYWORD_ORG) {
            g_array_append_val(origins, statement->origin->number);
        }
    }
    GHashTableIter symbols;
    gpointer entry = NULL;
    g_hash_table_iter_init(&symbols, assembly->symbols);
    while (assembly->options.labels != NULL && g_hash_table_iter_next(&symbols, &entry, NULL)) {
        const Symbol *symbol = entry;
        if (symbol->kind == SYMBOL_LABEL) {
            g_hash_table_insert(assembly->options.labels, g_strdup(symbol->name.text),
                                GINT_TO_POINTER(symbol->value));
        }
    }
    return TRUE;
}

static MarsWarrior *assemble_text(const char *text, const MarsRules *rules,
                                  const MarsAssemblyOptions *options, GError **error)
{
    enum { USUAL_LINES = 128 };
    g_auto(Assembly) assembly = {
        .rules = rules,
        .options = *options,
        .text = text,
        .warrior = mars_warrior_new(NULL, 0, 0),
        .lines = g_array_sized_new(FALSE, FALSE, sizeof(Line), USUAL_LINES),
        .statements = g_array_sized_new(FALSE, FALSE, sizeof(Statement), USUAL_LINES),
        .blocks = g_ptr_array_new_with_free_func(g_free),
        .errors = g_string_new(NULL),
    };
    mars_assembly_predefine(&assembly);
    if (!options->later) {
        /* pMARS tests its score formula first, which leaves these two registers set. */
        assembly.registers.values['w' - 'a'] = options->warriors;
        assembly.registers.values['s' - 'a'] = options->warriors;
    }
    g_autofree char *lines = g_strdup(text);
    mars_assembly_split(&assembly, lines);
    if (expand_and_map(&assembly) && mars_assembly_encode(&assembly)) {
        return g_steal_pointer(&assembly.warrior);
    }
    g_set_error_literal(error, MARS_ERROR,
                        assembly.over_limit ? MARS_ERROR_LIMIT : MARS_ERROR_ASSEMBLY,
                        assembly.errors->str);
    return NULL;
}

/* The text is first read as it stands, so that unquoting never changes what pMARS accepts. */
static MarsWarrior *assemble_text_or_mail(const char *text, const MarsRules *rules,
                                          const MarsAssemblyOptions *options, GError **error)
{
    const guint earlier_warnings = options->warnings != NULL ? options->warnings->len : 0;
    g_autoptr(GError) failure = NULL;
    MarsWarrior *warrior = assemble_text(text, rules, options, &failure);
    if (warrior != NULL) {
        return warrior;
    }
    g_autofree char *body = mars_text_normalize(text, strlen(text));
    if (g_error_matches(failure, MARS_ERROR, MARS_ERROR_LIMIT) || g_str_equal(body, text)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return NULL;
    }
    if (options->warnings != NULL) {
        g_ptr_array_set_size(options->warnings, (gint)earlier_warnings);
    }
    return assemble_text(body, rules, options, error);
}

MarsWarrior *mars_assemble(const char *source, gsize length, const MarsRules *rules,
                           const MarsAssemblyOptions *options, GError **error)
{
    MarsAssemblyOptions settled = options != NULL ? *options : (MarsAssemblyOptions){0};
    settled.warriors = MAX(settled.warriors, 1);
    settled.path = settled.path != NULL ? settled.path : "source";
    if (length > MARS_MAX_SOURCE_SIZE) {
        g_autofree char *path = mars_printable(settled.path);
        mars_fail(error, MARS_ERROR_LIMIT,
                  "%s: error: the source is larger than the limit of %d MiB; check that it is "
                  "one warrior",
                  path, MARS_MAX_SOURCE_SIZE >> 20);
        return NULL;
    }
    g_autofree char *text = mars_text_decode(source, length);
    return settled.verbatim ? assemble_text(text, rules, &settled, error)
                            : assemble_text_or_mail(text, rules, &settled, error);
}

MarsWarrior *mars_assemble_file(const char *path, const MarsRules *rules,
                                const MarsAssemblyOptions *options, GError **error)
{
    g_autoptr(GBytes) bytes = mars_read_file(path, MARS_MAX_SOURCE_SIZE, error);
    if (bytes == NULL) {
        return NULL;
    }
    MarsAssemblyOptions named = options != NULL ? *options : (MarsAssemblyOptions){0};
    if (g_str_equal(path, "-")) {
        named.path = "standard input";
    } else if (named.path == NULL) {
        named.path = path;
    }
    MarsWarrior *warrior =
        mars_assemble(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), rules, &named, error);
    if (warrior != NULL) {
        warrior->source = g_strdup(path);
    }
    return warrior;
}
