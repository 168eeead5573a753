/* GLib builds its locks on futexes, which ThreadSanitizer cannot see. Under it, these functions
 * stand in front of GLib's, and tell it of just the order between threads that GLib promises. */
#include <glib.h>

#if defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define IS_WATCHED 1
#endif
#endif

#if defined(IS_WATCHED) || defined(__SANITIZE_THREAD__)

#include <dlfcn.h>
#include <sanitizer/tsan_interface.h>

/* Looked up only once, because the lock inside dlsym would order all threads. */
#define FUNCTIONS(X)                                                                               \
    X(g_mutex_lock)                                                                                \
    X(g_mutex_unlock)                                                                              \
    X(g_cond_wait)                                                                                 \
    X(g_cond_wait_until) X(g_async_queue_push) X(g_async_queue_pop) X(g_async_queue_timeout_pop)
#define DECLARE(name) static __typeof__(name) *real_##name;
#define LOOK_UP(name) real_##name = dlsym(RTLD_NEXT, #name);
#define REAL(name) (real_##name != NULL ? real_##name : (look_up(), real_##name))

FUNCTIONS(DECLARE)

/* The sanitizer has these, but no header for them. */
void AnnotateIgnoreWritesBegin(const char *file, int line);
void AnnotateIgnoreWritesEnd(const char *file, int line);

/* Libraries may lock before it has run as a constructor. */
__attribute__((constructor)) static void look_up(void)
{
    FUNCTIONS(LOOK_UP)
}

/* The first GError allocates a lock for all others, and publishes it by an atomic that the
 * sanitizer cannot see either. So it is made before there are threads. */
__attribute__((constructor)) static void make_first_error(void)
{
    g_error_free(g_error_new_literal(G_THREAD_ERROR, G_THREAD_ERROR_AGAIN, ""));
}

void g_mutex_lock(GMutex *mutex)
{
    REAL(g_mutex_lock)(mutex);
    __tsan_acquire(mutex);
}

void g_mutex_unlock(GMutex *mutex)
{
    __tsan_release(mutex);
    REAL(g_mutex_unlock)(mutex);
}

void g_cond_wait(GCond *cond, GMutex *mutex)
{
    __tsan_release(mutex);
    REAL(g_cond_wait)(cond, mutex);
    __tsan_acquire(mutex);
}

gboolean g_cond_wait_until(GCond *cond, GMutex *mutex, gint64 end_time)
{
    __tsan_release(mutex);
    const gboolean was_signalled = REAL(g_cond_wait_until)(cond, mutex, end_time);
    __tsan_acquire(mutex);
    return was_signalled;
}

/* A queue allocates and frees its links under a lock of its own, so those writes are not watched.
 */
void g_async_queue_push(GAsyncQueue *queue, gpointer data)
{
    __tsan_release(queue);
    AnnotateIgnoreWritesBegin(__FILE__, __LINE__);
    REAL(g_async_queue_push)(queue, data);
    AnnotateIgnoreWritesEnd(__FILE__, __LINE__);
}

static gpointer end_pop(GAsyncQueue *queue, gpointer data)
{
    AnnotateIgnoreWritesEnd(__FILE__, __LINE__);
    if (data != NULL) {
        __tsan_acquire(queue);
    }
    return data;
}

gpointer g_async_queue_pop(GAsyncQueue *queue)
{
    AnnotateIgnoreWritesBegin(__FILE__, __LINE__);
    return end_pop(queue, REAL(g_async_queue_pop)(queue));
}

gpointer g_async_queue_timeout_pop(GAsyncQueue *queue, guint64 timeout)
{
    AnnotateIgnoreWritesBegin(__FILE__, __LINE__);
    return end_pop(queue, REAL(g_async_queue_timeout_pop)(queue, timeout));
}

#endif
