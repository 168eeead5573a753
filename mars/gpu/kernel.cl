/* Each work-item is a lane that plays one round at a time, and takes the next task as soon as it is
 * free. A launch ends after so many legs; the lanes then keep their rounds for the next one. Lanes
 * never wait for each other, so there is no barrier. */

typedef struct {
    uint task; /* its place in the arena; 0 if the lane is idle */
    uint data;
    uint slot;
    uint round;  /* of the task */
    uint cycles; /* begun in that round */
    uint head;
    uint starter;
    Warrior first; /* to move */
    Warrior second;
    Counters counters;
} Lane;

typedef char LaneFitsItsWords[sizeof(Lane) <= MARS_LANE_WORDS * sizeof(uint) ? 1 : -1];

/* Clearing this many cells takes about as long as a leg. */
#define CELLS_PER_LEG 1024

INLINE gboolean take_task(Lane *lane, __global MarsBoard *board)
{
    const uint number = atomic_inc(&board->taken);
    if (number >= board->offered) {
        return FALSE;
    }
    uint i = 0;
    while (number >= board->waiting[i].end) {
        i++;
    }
    lane->task = board->waiting[i].tasks_end -
                 (board->waiting[i].end - number) * (uint)(sizeof(MarsTask) / sizeof(uint));
    lane->data = board->waiting[i].data;
    lane->slot = board->waiting[i].slot;
    lane->round = 0;
    return TRUE;
}

INLINE __global const MarsTask *task_of(const Lane *lane, __global uint *arena)
{
    return (__global const MarsTask *)(arena + lane->task);
}

/* Returns the task's cycles. */
INLINE uint attach(Machine *m, const Lane *lane, __global uint *arena)
{
    __global const MarsTask *task = task_of(lane, arena);
    m->report = arena + lane->data + task->report_at;
    m->pspace = arena + lane->data + task->pspace_at;
    m->has_pspace = task->pspace_at != 0;
    m->shares_pspace = task->shares_pspace;
    return task->max_cycles;
}

/* Its forms are numbered on from `earlier_forms`. */
INLINE Warrior load_program(Machine *m, __global const uint *program, uint position,
                            uint earlier_forms)
{
    const uint length = program[MARS_PROGRAM_LENGTH];
    const uint forms = program[MARS_PROGRAM_FORMS];
    __global const uint *code = program + MARS_PROGRAM_HEADER + forms;
#if FORMS > 0
    for (uint i = 0; i < forms; i++) {
        control_of(m, earlier_forms + 1 + i) = program[MARS_PROGRAM_HEADER + i];
    }
#endif
    for (uint i = 0; i < length; i++) {
#if FORMS > 0
        const Word word = code[i] + pack(0, 0, earlier_forms);
#else
        const Word word = vload2(i, code);
#endif
        m->core[fold(position + i, CORE_SIZE) * CORE_STRIDE] = word;
    }
    const Warrior warrior = {fold(position + program[MARS_PROGRAM_START], CORE_SIZE), 1};
    return warrior;
}

INLINE void begin_round(Machine *m, Lane *lane, __global uint *arena)
{
    __global const MarsTask *task = task_of(lane, arena);
    __global const uint *data = arena + lane->data;
    const uint round = data[task->rounds_at + lane->round];
    const Cell empty = {EMPTY_A, EMPTY_B, FORMS > 0 ? 0 : EMPTY_CONTROL};
#pragma unroll 16
    for (uint i = 0; i < CORE_SIZE; i++) {
        store_cell(m, i, empty);
#if IS_ALONE
        store_mark(m, i, 0);
#endif
    }
#if FORMS > 0
    control_of(m, 0) = EMPTY_CONTROL;
#endif
    if (m->has_pspace && (round >> MARS_ROUND_BEGINS_MATCH & 1) != 0) {
        for (uint i = 0; i < (IS_ALONE ? 1 : 2) * PSPACE_SIZE; i++) {
            m->pspace[i] = i % PSPACE_SIZE == 0 ? CORE_SIZE - 1 : 0;
        }
    }
    const Counters none = {0, 0, 0, 0, 0};
    lane->counters = none;
    lane->head = 0;
    lane->starter = round >> MARS_ROUND_STARTER & 1;
    __global const uint *first = data + task->programs_at[lane->starter];
    lane->first = lane->second = load_program(m, first, 0, 0);
    if (!IS_ALONE) {
        lane->second = load_program(m, data + task->programs_at[1 - lane->starter],
                                    round >> MARS_ROUND_DISTANCE, first[MARS_PROGRAM_FORMS]);
    }
}

INLINE void play_leg(Machine *m, Lane *lane, uint max_cycles)
{
    const uint end = min(lane->cycles + MARS_KERNEL_LEG, max_cycles);
#pragma unroll 1
    do {
        lane->cycles++;
        if (IS_ALONE) {
            count_turn(m, &lane->counters, &lane->first, lane->cycles, max_cycles);
        }
        m->seat = lane->starter;
        take_turn(m, &lane->first, 0, lane->head);
        if (!IS_ALONE && lane->first.processes != 0) {
            m->seat = 1 - lane->starter;
            take_turn(m, &lane->second, 1, lane->head);
        }
        lane->head = fold(lane->head + 1, MAX_PROCESSES);
    } while (lane->cycles < end && lane->first.processes != 0 && lane->second.processes != 0);
}

/* A warrior loses at most one process a cycle. So a duel is tied as soon as both have more than
 * there are cycles left, but it goes on if anything else may come of it. */
INLINE gboolean is_over(const Machine *m, const Lane *lane, __global uint *arena, uint max_cycles)
{
    const uint fewer = min(lane->first.processes, lane->second.processes);
    const uint left = max_cycles - lane->cycles;
    return fewer == 0 || left == 0 ||
           (fewer > left && !m->has_pspace && task_of(lane, arena)->report_at == 0);
}

INLINE void end_round(Machine *m, Lane *lane, __global uint *arena, __global MarsBoard *board)
{
    __global const MarsTask *task = task_of(lane, arena);
    const uint first = lane->first.processes != 0;
    const uint second = !IS_ALONE && lane->second.processes != 0;
    const uint seats = first << lane->starter | second << (1 - lane->starter);
    const uint cycles = seats == 3 ? task->max_cycles : lane->cycles;
    arena[lane->data + task->rounds_at + lane->round] =
        cycles << MARS_ROUND_CYCLES | (seats != 0 ? seats : 3);
    if (!IS_ALONE && m->has_pspace) {
        m->pspace[0] = (seats & 1) * (first + second) % CORE_SIZE;
        m->pspace[PSPACE_SIZE] = (seats >> 1) * (first + second) % CORE_SIZE;
    }
    if (!IS_ALONE && task->report_at != 0) {
        uint digest = 0;
#pragma unroll 1
        for (uint i = 0; i < CORE_SIZE; i++) {
            const Cell cell = load_cell(m, i);
            digest = mars_digest_cell(digest, cell.a, cell.b, control_of(m, cell.form));
        }
        *m->report = digest;
    }
    lane->cycles = 0;
    if (++lane->round == task->rounds) {
        atomic_dec(&board->unfinished[lane->slot]);
        lane->task = 0;
    }
}

/* Local memory does not outlast a launch. Its copy is interleaved too, for wide accesses. */
INLINE void swap_local(Machine *m, __global Word *cores, __global Address *queues, gboolean saves)
{
    const size_t lanes = get_global_size(0);
    for (uint i = 0; IS_LOCAL && i < CORE_WORDS; i++) {
        __global Word *kept = &cores[i * lanes + get_global_id(0)];
        if (saves) {
            *kept = m->core[i * CORE_STRIDE];
        } else {
            m->core[i * CORE_STRIDE] = *kept;
        }
    }
    for (uint i = 0; HAS_LOCAL_QUEUES && i < QUEUE_PLACES; i++) {
        __global Address *kept = &queues[i * lanes + get_global_id(0)];
        if (saves) {
            *kept = m->queues[i * QUEUE_STRIDE];
        } else {
            m->queues[i * QUEUE_STRIDE] = *kept;
        }
    }
}

__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
play(__global uint *restrict arena, __global MarsBoard *restrict board,
     __global Lane *restrict lanes, __global Word *restrict cores,
     __global Address *restrict queues, __global uchar *restrict marks, int legs)
{
    const size_t id = get_global_id(0);
    Machine m;
#if IS_LOCAL
    __local Word local_cores[CORE_WORDS * GROUP];
    m.core = local_cores + get_local_id(0);
#else
    m.core = cores + id * CORE_WORDS;
#endif
#if HAS_LOCAL_QUEUES
    __local Address local_queues[QUEUE_PLACES * GROUP];
    m.queues = local_queues + get_local_id(0);
#else
    m.queues = queues + id * QUEUE_PLACES;
#endif
    m.marks = marks + (IS_ALONE ? id * CORE_SIZE : 0);
    Lane lane = lanes[id];
    uint max_cycles = 0;
    if (lane.cycles != 0) {
        max_cycles = attach(&m, &lane, arena);
        swap_local(&m, cores, queues, FALSE);
    }
    for (; legs > 0; legs--) {
        if (lane.cycles == 0) {
            if (lane.task == 0 && !take_task(&lane, board)) {
                break;
            }
            max_cycles = attach(&m, &lane, arena);
            begin_round(&m, &lane, arena);
            legs -= CORE_SIZE / CELLS_PER_LEG;
        }
        play_leg(&m, &lane, max_cycles);
        if (is_over(&m, &lane, arena, max_cycles)) {
            end_round(&m, &lane, arena, board);
        }
    }
    if (lane.cycles != 0) {
        swap_local(&m, cores, queues, TRUE);
    }
    if (lane.task != 0) {
        atomic_inc(&board->held);
    }
    lanes[id] = lane;
}
