#include "evolver/run/hand.h"

#include <stdbool.h>

#include "evolver/base/error.h"
#include "evolver/run/foreman.h"
#include "evolver/run/machine.h"

enum { HALT_POLL_MICROSECONDS = 50000 };

typedef struct {
    EvoProblem *problem;
    EvoForeman *foreman;
} Hand;

char *evo_build_stamp(void)
{
    return g_strdup_printf(PACKAGE_STRING " (byte order %d, %zu-byte pointers)", G_BYTE_ORDER,
                           sizeof(void *));
}

/* Returns its threads, or 0. */
static guint set_up(Hand *hand, const EvoPlace *place, GVariant *briefing, GError **error)
{
    const char *stamp = NULL;
    guint32 wanted = 0;
    g_autoptr(GVariant) problem = NULL;
    g_variant_get(briefing, "(&suv)", &stamp, &wanted, &problem);
    g_autofree char *own = evo_build_stamp();
    if (!g_str_equal(stamp, own)) {
        evo_fail(error, EVO_ERROR_FAILED, "it has %s and rank 0 has %s; install the same on all",
                 own, stamp);
        return 0;
    }
    const guint threads = evo_machine_threads(wanted, place->neighbours);
    hand->problem = evo_problem_decode(problem);
    hand->foreman = evo_foreman_new(hand->problem, threads, error);
    return hand->foreman != NULL ? threads : 0;
}

static void answer_briefing(Hand *hand, const EvoPlace *place, GVariant *briefing)
{
    g_autoptr(GError) error = NULL;
    const guint threads = set_up(hand, place, briefing, &error);
    g_autofree char *fault = g_utf8_make_valid(error != NULL ? error->message : "", -1);
    evo_mail_send(0, EVO_MAIL_READY, g_variant_new(EVO_READY_TYPE, threads, fault));
}

static void answer_jobs(const Hand *hand, GVariant *requests)
{
    const guint count = (guint)g_variant_n_children(requests);
    g_autofree EvoJob *jobs = g_new0(EvoJob, count);
    for (guint i = 0; i < count; i++) {
        g_variant_get_child(requests, i, "v", &jobs[i].request);
    }
    atomic_bool halted = false;
    evo_foreman_start(hand->foreman, jobs, count, &halted);
    while (!evo_foreman_wait(hand->foreman, HALT_POLL_MICROSECONDS)) {
        /* Rank 0 sends a busy rank nothing but a halt. */
        g_autoptr(EvoLetter) letter = evo_mail_check();
        if (letter != NULL) {
            atomic_store(&halted, true);
        }
    }
    GVariantBuilder replies;
    g_variant_builder_init(&replies, G_VARIANT_TYPE("av"));
    for (guint i = 0; i < count; i++) {
        if (!atomic_load(&halted)) {
            g_variant_builder_add(&replies, "v", jobs[i].reply);
        }
        g_variant_unref(jobs[i].request);
        g_clear_pointer(&jobs[i].reply, g_variant_unref);
    }
    evo_mail_send(0, EVO_MAIL_REPLIES, g_variant_builder_end(&replies));
}

void evo_hand_serve(const EvoPlace *place)
{
    Hand hand = {0};
    for (;;) {
        g_autoptr(EvoLetter) letter = evo_mail_await();
        if (letter->kind == EVO_MAIL_DISMISSAL) {
            break;
        }
        if (letter->kind == EVO_MAIL_PROBLEM) {
            answer_briefing(&hand, place, letter->content);
        } else if (letter->kind == EVO_MAIL_JOBS) {
            answer_jobs(&hand, letter->content);
        }
    }
    g_clear_pointer(&hand.foreman, evo_foreman_free);
    g_clear_pointer(&hand.problem, evo_problem_free);
}
