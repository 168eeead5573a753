#include "evolver/blueprint/part.h"

#include <string.h>

#include "evolver/blueprint/free-line.h"
#include "evolver/blueprint/render.h"

enum { CACHE_SIZE = 4096 };

typedef struct {
    const EvoBlueprint *blueprint;
    int64_t *values;
    MarsWarrior *code;
    EvoFreeCopy *origins; /* for each cell of an outline's code; otherwise NULL */
} CacheEntry;

/* ThreadSanitizer does not see through shared references, so code is copied in and out. */
struct EvoPartCache {
    gboolean tuning;
    GMutex lock;
    CacheEntry slots[CACHE_SIZE];
};

EvoPartCache *evo_part_cache_new(gboolean tuning)
{
    EvoPartCache *cache = g_new0(EvoPartCache, 1);
    cache->tuning = tuning;
    g_mutex_init(&cache->lock);
    return cache;
}

static void forget(CacheEntry *slot)
{
    g_clear_pointer(&slot->values, g_free);
    g_clear_pointer(&slot->origins, g_free);
    g_clear_pointer(&slot->code, mars_warrior_unref);
}

void evo_part_cache_free(EvoPartCache *cache)
{
    for (guint i = 0; i < CACHE_SIZE; i++) {
        forget(&cache->slots[i]);
    }
    g_mutex_clear(&cache->lock);
    g_free(cache);
}

/* Never 0, so that a copy is never NULL. */
static gsize values_size(const EvoGenes *genes)
{
    return MAX(genes->blueprint->genes->len, 1) * sizeof genes->values[0];
}

static CacheEntry *slot_for(EvoPartCache *cache, const EvoGenes *genes)
{
    uint64_t hash = g_str_hash(genes->blueprint->path);
    for (guint i = 0; i < genes->blueprint->genes->len; i++) {
        hash = (hash ^ (uint64_t)genes->values[i]) * UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 32U;
    }
    return &cache->slots[hash % CACHE_SIZE];
}

static MarsWarrior *copy_with_free_lines(const CacheEntry *entry, const EvoGenes *genes)
{
    MarsWarrior *code = mars_warrior_copy(entry->code);
    for (uint32_t i = 0; entry->origins != NULL && i < code->length; i++) {
        const EvoFreeCopy *origin = &entry->origins[i];
        if (origin->free_line != NULL) {
            evo_free_line_apply(origin->free_line, origin->copy, genes->values, genes->rules,
                                &code->code[i]);
        }
    }
    return code;
}

/* `key` is `genes`, or for an outline the same without the values of free lines. */
static MarsWarrior *recall(EvoPartCache *cache, const EvoGenes *key, const EvoGenes *genes)
{
    const CacheEntry *slot = slot_for(cache, key);
    g_mutex_lock(&cache->lock);
    MarsWarrior *code = slot->blueprint == key->blueprint &&
                                memcmp(slot->values, key->values, values_size(key)) == 0
                            ? copy_with_free_lines(slot, genes)
                            : NULL;
    g_mutex_unlock(&cache->lock);
    return code;
}

/* Takes over the entry's code and origins. */
static void remember(EvoPartCache *cache, const EvoGenes *key, CacheEntry entry)
{
    CacheEntry *slot = slot_for(cache, key);
    entry.blueprint = key->blueprint;
    entry.values = g_memdup2(key->values, values_size(key));
    g_mutex_lock(&cache->lock);
    forget(slot);
    *slot = entry;
    g_mutex_unlock(&cache->lock);
}

static CacheEntry assemble_outline(const EvoGenes *genes)
{
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(EvoFreeCopy));
    g_autoptr(GArray) cell_lines = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autofree char *text = evo_genes_outline(genes, lines);
    MarsRules syntax = *genes->rules;
    syntax.icws88 = FALSE;
    MarsAssemblyOptions options = evo_hill_assembly(&syntax);
    options.verbatim = TRUE;
    options.origins = cell_lines;
    CacheEntry entry = {.code = mars_assemble(text, strlen(text), &syntax, &options, NULL)};
    if (entry.code != NULL) {
        entry.origins = g_new0(EvoFreeCopy, entry.code->length);
        for (uint32_t i = 0; i < entry.code->length; i++) {
            entry.origins[i] =
                g_array_index(lines, EvoFreeCopy, g_array_index(cell_lines, uint32_t, i) - 1);
        }
    }
    return entry;
}

/* A blueprint may use '94 syntax under '88 rules, since only its code reaches a hill. */
static MarsWarrior *assemble(const EvoGenes *genes, EvoRenderStyle style, GError **error)
{
    g_autoptr(GBytes) source = evo_genes_render(genes, style);
    MarsRules syntax = *genes->rules;
    syntax.icws88 = syntax.icws88 && style == EVO_RENDER_FAITHFUL;
    MarsAssemblyOptions options = evo_hill_assembly(&syntax);
    options.path = genes->blueprint->path;
    g_autoptr(MarsWarrior) code = mars_assemble(g_bytes_get_data(source, NULL),
                                                g_bytes_get_size(source), &syntax, &options, error);
    if (code != NULL && !mars_rules_check_warrior(genes->rules, code, error)) {
        g_prefix_error(error, "%s: ", genes->blueprint->path);
        return NULL;
    }
    return g_steal_pointer(&code);
}

MarsWarrior *evo_genes_assemble(const EvoGenes *genes, GError **error)
{
    return assemble(genes, EVO_RENDER_FAITHFUL, error);
}

MarsWarrior *evo_part_assemble(EvoPartCache *cache, const EvoGenes *genes, GError **error)
{
    /* Most children of an open design differ from their parent only in a free line, and so need no
     * assembly of their own. */
    const gboolean outlines = genes->blueprint->is_built_in && !cache->tuning;
    const EvoRenderStyle style = cache->tuning ? EVO_RENDER_FAITHFUL : EVO_RENDER_CODE;
    EvoGenes key = *genes;
    for (guint i = 0; outlines && i < genes->blueprint->genes->len; i++) {
        const gboolean is_free = evo_blueprint_gene(genes->blueprint, i)->kind == EVO_GENE_FREE;
        key.values[i] = is_free ? EVO_UNSET : key.values[i];
    }
    g_autoptr(MarsWarrior) code = recall(cache, &key, genes);
    if (code == NULL) {
        const CacheEntry entry =
            outlines ? assemble_outline(&key) : (CacheEntry){.code = assemble(genes, style, NULL)};
        if (entry.code != NULL) {
            code = copy_with_free_lines(&entry, genes);
            remember(cache, &key, entry);
        }
    }
    if (code != NULL && (!outlines || mars_rules_check_warrior(genes->rules, code, NULL))) {
        return g_steal_pointer(&code);
    }
    /* Only the whole text gives a reason that names the file and the line. */
    return error != NULL ? assemble(genes, style, error) : NULL;
}
