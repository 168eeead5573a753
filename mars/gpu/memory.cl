/* Where a lane keeps its round: what flag-step.h and census-step.h ask for. The kernel's source
 * starts with this file, and device.c defines the rules and the layout.
 *
 * A core in local memory is interleaved with those of its work-group, so that each lane has a bank
 * of its own. A core in global memory is one block, so that neighbouring cells share a cache line.
 * A narrow core is followed by the duel's forms. Instructions are only copied and never made, so
 * those are the empty cell's and the two warriors'. */
#define uint32_t uint
#define uint64_t ulong
#define gboolean int
#define TRUE 1
#define FALSE 0
#define INLINE static inline __attribute__((always_inline))

#if IS_LOCAL
#define CORE_SPACE __local
#define CORE_STRIDE GROUP
#else
#define CORE_SPACE __global
#define CORE_STRIDE 1
#endif

#if HAS_LOCAL_QUEUES
#define QUEUE_SPACE __local
#define QUEUE_STRIDE GROUP
typedef uchar Address;
#else
#define QUEUE_SPACE __global
#define QUEUE_STRIDE 1
typedef ushort Address;
#endif

#define CORE_WORDS (CORE_SIZE + FORMS)
#define QUEUE_PLACES ((IS_ALONE ? 1 : 2) * MAX_PROCESSES)

typedef struct {
    uint a;
    uint b;
    uint form;
} Cell;

#if FORMS > 0
typedef uint Word;
#define FIELD_MASK ((1U << FIELD_BITS) - 1)
#define unpack(word)                                                                               \
    {                                                                                              \
        (word) & FIELD_MASK, (word) >> FIELD_BITS &FIELD_MASK, (word) >> 2 * FIELD_BITS            \
    }
#define pack(a, b, form) ((a) + ((b) << FIELD_BITS) + ((form) << 2 * FIELD_BITS))
#define control_of(m, form) ((m)->core[(CORE_SIZE + (form)) * CORE_STRIDE])
#else
typedef uint2 Word;
#define unpack(word)                                                                               \
    {                                                                                              \
        (word).x & 0xffff, (word).x >> 16, (word).y                                                \
    }
#define pack(a, b, form) ((uint2)((a) | (b) << 16, (form)))
#define control_of(m, form) (form)
#endif

typedef struct {
    CORE_SPACE Word *core;
    QUEUE_SPACE Address *queues;
    __global uchar *marks;
    __global uint *report;
    __global uint *pspace; /* meaningful if has_pspace; without an LDP nothing can see an STP */
    uint has_pspace;
    uint shares_pspace;
    uint seat; /* whose turn it is */
} Machine;

INLINE Cell load_cell(const Machine *m, uint address)
{
    const Word word = m->core[address * CORE_STRIDE];
    const Cell cell = unpack(word);
    return cell;
}

INLINE void store_cell(Machine *m, uint address, Cell cell)
{
    m->core[address * CORE_STRIDE] = pack(cell.a, cell.b, cell.form);
}

INLINE __global uint *pspace_cell(const Machine *m, uint index)
{
    const uint wrapped = index % PSPACE_SIZE;
    return m->pspace + (wrapped != 0 && m->shares_pspace ? 0 : m->seat * PSPACE_SIZE) + wrapped;
}

INLINE void store_pspace(Machine *m, uint index, uint value)
{
    if (m->has_pspace) {
        *pspace_cell(m, index) = value;
    }
}

#define load_pspace(m, index) (*pspace_cell(m, index))
#define load_process(m, side, place) ((m)->queues[((side)*MAX_PROCESSES + (place)) * QUEUE_STRIDE])
#define store_process(m, side, place, address) (load_process(m, side, place) = (Address)(address))
#define load_mark(m, address) ((m)->marks[address])
#define store_mark(m, address, mark) ((m)->marks[address] = (uchar)(mark))
#define report_count(m, sample, item, count)                                                       \
    ((m)->report[(sample)*MARS_CENSUS_ITEMS + (item)] = (count))

#if IS_ALONE
#define mark_cell(m, address, mark) ((m)->marks[address] |= (mark))
#else
#define mark_cell(m, address, mark)
#endif
