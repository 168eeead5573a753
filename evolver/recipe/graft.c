#include "evolver/recipe/graft.h"

#include "evolver/analysis/anatomy.h"
#include "evolver/analysis/instruction.h"
#include "evolver/recipe/link.h"

enum { TRIES = 8 };

/* This share of a component's genes is drawn at random; the rest keep their written values. */
static const double DRAWN_SHARE = 0.5;

/* '88 source cannot write an empty cell, so it pads with this. */
static const MarsInstruction FILLER_88 = {MARS_DAT,       MARS_MOD_F, MARS_IMMEDIATE,
                                          MARS_IMMEDIATE, 0,          0};

/* The warrior with room on either side. Places count from its old first cell. */
typedef struct {
    const EvoLibrary *library;
    const MarsWarrior *warrior;
    EvoAnatomy *anatomy;
    MarsInstruction *cells; /* of the whole core */
} Site;

typedef struct {
    int32_t from;
    int32_t to;
} Extent;

static void clear_site(Site *site)
{
    g_free(site->anatomy);
    g_free(site->cells);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Site, clear_site)

static Site open_site(const EvoLibrary *library, const MarsWarrior *warrior)
{
    const Site site = {evo_library_components(library), warrior,
                       evo_anatomy_new(&library->rules, warrior),
                       g_new(MarsInstruction, library->rules.core_size)};
    for (uint32_t i = 0; i < library->rules.core_size; i++) {
        const gboolean pads =
            i >= warrior->length ||
            (library->rules.icws88 && evo_same_cell(&warrior->code[i], &FILLER_88));
        site.cells[i] = pads ? MARS_EMPTY_CELL : warrior->code[i];
    }
    return site;
}

static uint32_t address_of(const Site *site, int32_t place)
{
    return mars_field_wrap(place, site->library->rules.core_size);
}

static MarsInstruction *cell_at(const Site *site, int32_t place)
{
    return &site->cells[address_of(site, place)];
}

static gboolean is_empty(const Site *site, int32_t place)
{
    return evo_is_empty(cell_at(site, place));
}

static gboolean is_only_quickscan(const Site *site, int32_t place)
{
    return site->anatomy->parts[address_of(site, place)] == EVO_PART_QUICKSCAN;
}

/* From the first cell that is not empty to the last. */
static Extent find_extent(const Site *site, gboolean with_quickscan)
{
    Extent extent = {(int32_t)site->anatomy->entry, (int32_t)site->anatomy->entry + 1};
    for (int32_t place = 0; place < (int32_t)site->warrior->length; place++) {
        if (!is_empty(site, place) && (with_quickscan || !is_only_quickscan(site, place))) {
            extent = (Extent){MIN(extent.from, place), MAX(extent.to, place + 1)};
        }
    }
    return extent;
}

/* Whether the warrior uses a cell, if only to end a process that runs off the code above it. */
static gboolean is_used(const Site *site, int32_t place)
{
    return site->anatomy->parts[address_of(site, place)] != 0 ||
           evo_opcode_runs_on(cell_at(site, place - 1)->opcode);
}

/* Draws a place for `size` cells that are empty, unused, and outside `kept`. */
static gboolean draw_place(const Site *site, int32_t size, Extent kept, EvoRng *rng, int32_t *drawn)
{
    const MarsRules *rules = &site->library->rules;
    const Extent extent = find_extent(site, TRUE);
    guint count = 0;
    int32_t room = 0;
    for (int32_t last = extent.to - (int32_t)rules->max_length;
         last < extent.from + (int32_t)rules->max_length; last++) {
        const gboolean used = is_used(site, last) || (last >= kept.from && last < kept.to);
        room = is_empty(site, last) && !used ? room + 1 : 0;
        const int32_t first = last + 1 - size;
        if (room >= size &&
            MAX(extent.to, last + 1) - MIN(extent.from, first) <= (int32_t)rules->max_length &&
            evo_rng_below(rng, ++count) == 0) {
            *drawn = first;
        }
    }
    return count > 0;
}

static gboolean draw_component(const Site *site, EvoRole role, EvoGenes *genes, EvoRng *rng)
{
    const GPtrArray *usable = site->library->usable[role];
    g_autofree double *weights = g_new(double, usable->len + 1);
    for (guint i = 0; i < usable->len; i++) {
        weights[i] = ((const EvoBlueprint *)usable->pdata[i])->weight;
    }
    if (usable->len == 0) {
        return FALSE;
    }
    evo_genes_init(genes, usable->pdata[evo_rng_weighted(rng, weights, usable->len)],
                   &site->library->rules);
    return evo_genes_draw(genes, DRAWN_SHARE, site->library->untuned, rng);
}

/* A component on its way in. */
typedef struct {
    EvoGenes genes;
    const char *given; /* the EQU that must hold `referent` */
    int32_t referent;
    int32_t next;  /* where a process that runs off its end must go */
    Extent kept;   /* cells that it must stay out of */
    int32_t start; /* receives its entry */
    Extent extent; /* receives that of the whole warrior */
} Graft;

static gboolean insert(const Site *site, Graft *graft, EvoRng *rng)
{
    const EvoLibrary *library = site->library;
    g_autoptr(MarsWarrior) measured = evo_part_assemble(library->cache, &graft->genes, NULL);
    const int32_t length = measured != NULL ? (int32_t)measured->length : 0;
    const int32_t size = length + (measured != NULL && evo_link_runs_on(measured));
    int32_t place = 0;
    if (measured == NULL || !draw_place(site, size, graft->kept, rng, &place)) {
        return FALSE;
    }
    evo_link_give(&graft->genes, graft->given, graft->referent - place);
    g_autoptr(MarsWarrior) code = evo_part_assemble(library->cache, &graft->genes, NULL);
    if (code == NULL || code->length != measured->length) {
        return FALSE;
    }
    const Extent old = find_extent(site, TRUE);
    for (int32_t i = 0; i < size; i++) {
        *cell_at(site, place + i) =
            i < length ? code->code[i]
                       : evo_link_branch(MARS_JMP, graft->next - (place + i), &library->rules);
    }
    graft->start = place + (int32_t)code->start;
    graft->extent = (Extent){MIN(old.from, place), MAX(old.to, place + size)};
    return TRUE;
}

static MarsWarrior *harvest(const Site *site, Extent extent, int32_t start)
{
    const MarsRules *rules = &site->library->rules;
    const uint32_t length = (uint32_t)(extent.to - extent.from);
    MarsWarrior *result = mars_warrior_copy(site->warrior);
    result->code = g_renew(MarsInstruction, result->code, length);
    result->length = length;
    result->start = (uint32_t)(start - extent.from);
    for (int32_t place = extent.from; place < extent.to; place++) {
        result->code[place - extent.from] =
            rules->icws88 && is_empty(site, place) ? FILLER_88 : *cell_at(site, place);
    }
    return result;
}

static void remove_quickscan(const Site *site)
{
    for (uint32_t i = 0; i < site->library->rules.core_size; i++) {
        site->cells[i] = is_only_quickscan(site, (int32_t)i) ? MARS_EMPTY_CELL : site->cells[i];
        site->anatomy->parts[i] &= EVO_PART_BODY;
    }
}

MarsWarrior *evo_graft_quickscan(const EvoLibrary *library, const MarsWarrior *warrior, EvoRng *rng)
{
    g_auto(Site) site = open_site(library, warrior);
    if (site.anatomy->entry >= warrior->length) {
        return NULL;
    }
    remove_quickscan(&site);
    const int32_t entry = (int32_t)site.anatomy->entry;
    Graft graft = {.given = "next", .referent = entry, .next = entry};
    for (guint i = 0; i < TRIES; i++) {
        if (draw_component(&site, EVO_ROLE_QUICKSCAN, &graft.genes, rng) &&
            insert(&site, &graft, rng)) {
            return harvest(&site, graft.extent, graft.start);
        }
    }
    return NULL;
}

/* Sends the quickscan's jumps to `entry` elsewhere. FALSE if it runs into `entry` without one. */
static gboolean redirect_quickscan(const Site *site, int32_t entry, int32_t target)
{
    for (int32_t place = 0; place < (int32_t)site->warrior->length; place++) {
        MarsInstruction *cell = &site->cells[place];
        if (is_only_quickscan(site, place) && cell->a_mode == MARS_DIRECT &&
            evo_opcode_jumps(cell->opcode) &&
            address_of(site, place + (int32_t)cell->a) == (uint32_t)entry) {
            cell->a = address_of(site, target - place);
        }
    }
    return !is_only_quickscan(site, entry - 1) ||
           !evo_opcode_runs_on(cell_at(site, entry - 1)->opcode);
}

static gboolean is_in_quickscan(const Site *site, int32_t place)
{
    return (site->anatomy->parts[address_of(site, place)] & EVO_PART_QUICKSCAN) != 0;
}

/* The extent of the host with the guest's quickscan `shift` cells further on than it was; an empty
 * one if it does not fit there. */
static Extent fit_quickscan(const Site *host, const Site *guest, int32_t shift)
{
    Extent extent = find_extent(host, TRUE);
    for (int32_t place = 0; place < (int32_t)guest->warrior->length; place++) {
        if (!is_in_quickscan(guest, place)) {
            continue;
        }
        if (!is_empty(host, place + shift) || is_used(host, place + shift)) {
            return (Extent){0, 0};
        }
        extent = (Extent){MIN(extent.from, place + shift), MAX(extent.to, place + shift + 1)};
    }
    return extent.to - extent.from <= (int32_t)host->library->rules.max_length ? extent
                                                                               : (Extent){0, 0};
}

MarsWarrior *evo_graft_quickscan_of(const EvoLibrary *library, const MarsWarrior *warrior,
                                    const MarsWarrior *donor, EvoRng *rng)
{
    g_auto(Site) host = open_site(library, warrior);
    g_auto(Site) guest = open_site(library, donor);
    if (!guest.anatomy->has_quickscan || host.anatomy->entry >= warrior->length ||
        guest.anatomy->entry >= donor->length || donor->start >= donor->length) {
        return NULL;
    }
    remove_quickscan(&host);
    const int32_t exit = (int32_t)guest.anatomy->entry;
    if (!redirect_quickscan(&guest, exit, exit)) {
        /* It ran on into its body, so it needs a jump in that place. */
        guest.cells[exit] = evo_link_branch(MARS_JMP, 0, &library->rules);
        guest.anatomy->parts[exit] = EVO_PART_QUICKSCAN;
    }
    const int32_t reach = (int32_t)library->rules.max_length;
    int32_t shift = 0;
    guint count = 0;
    for (int32_t other = -2 * reach; other < 2 * reach; other++) {
        const Extent extent = fit_quickscan(&host, &guest, other);
        shift = extent.to > extent.from && evo_rng_below(rng, ++count) == 0 ? other : shift;
    }
    if (count == 0) {
        return NULL;
    }
    const Extent extent = fit_quickscan(&host, &guest, shift);
    redirect_quickscan(&guest, exit, (int32_t)host.anatomy->entry - shift);
    for (int32_t place = 0; place < (int32_t)donor->length; place++) {
        if (is_in_quickscan(&guest, place)) {
            host.cells[address_of(&host, place + shift)] = guest.cells[place];
        }
    }
    return harvest(&host, extent, (int32_t)donor->start + shift);
}

/* Leaves the body as it would be without its boot. FALSE if the boot is not of a kind that can be
 * replaced. */
static gboolean remove_boot(const Site *site, Extent *body)
{
    EvoBoot boot;
    if (!evo_boot_find(&site->library->rules, site->warrior, site->anatomy, &boot)) {
        return FALSE;
    }
    for (uint32_t i = 0; i < site->warrior->length; i++) {
        if (boot.cells[i] && site->anatomy->parts[i] == EVO_PART_BODY) {
            site->cells[i] = MARS_EMPTY_CELL;
            site->anatomy->parts[i] = 0;
        }
    }
    site->anatomy->entry = boot.entry;
    *body = (Extent){(int32_t)boot.from, (int32_t)boot.to};
    return TRUE;
}

MarsWarrior *evo_graft_boot(const EvoLibrary *library, const MarsWarrior *warrior, EvoRng *rng)
{
    g_auto(Site) site = open_site(library, warrior);
    if (site.anatomy->entry >= warrior->length) {
        return NULL;
    }
    const int32_t old_entry = (int32_t)site.anatomy->entry;
    Extent extent = find_extent(&site, FALSE);
    if (site.anatomy->moves_away && !remove_boot(&site, &extent)) {
        return NULL;
    }
    g_autoptr(MarsWarrior) body =
        mars_warrior_new(&site.cells[extent.from], (uint32_t)(extent.to - extent.from), 0);
    Graft graft = {.given = "source", .referent = extent.from, .kept = extent};
    for (guint i = 0; i < TRIES && draw_component(&site, EVO_ROLE_BOOT, &graft.genes, rng); i++) {
        const int away = evo_genes_find(&graft.genes, "away");
        graft.next = (int32_t)(site.anatomy->entry + (away >= 0 ? graft.genes.values[away] : 0));
        evo_link_describe_body(&graft.genes, body);
        if (!insert(&site, &graft, rng)) {
            continue;
        }
        if (!site.anatomy->has_quickscan) {
            return harvest(&site, graft.extent, graft.start);
        }
        return redirect_quickscan(&site, old_entry, graft.start)
                   ? harvest(&site, graft.extent, (int32_t)warrior->start)
                   : NULL;
    }
    return NULL;
}
