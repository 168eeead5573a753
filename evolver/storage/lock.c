#include "evolver/storage/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "evolver/base/error.h"
#include "mars/text.h"

#define LOCK_FILE "run.lock"

struct EvoLock {
    int descriptor;
};

/* The system knows a holder's number only on its own machine, so the file names it too. */
static char *holder_of(int descriptor)
{
    struct flock query = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    if (fcntl(descriptor, F_GETLK, &query) != 0 || query.l_type == F_UNLCK) {
        return NULL;
    }
    char note[256] = {0};
    if (pread(descriptor, note, sizeof note - 1, 0) > 0) {
        return mars_printable(g_strchomp(note));
    }
    return g_strdup_printf("process %ld", (long)query.l_pid);
}

/* On a full disk this fails, and the lock holds without its note. */
static gboolean sign(int descriptor)
{
    g_autofree char *note =
        g_strdup_printf("process %ld on %s\n", (long)getpid(), g_get_host_name());
    return ftruncate(descriptor, 0) == 0 && write(descriptor, note, strlen(note)) > 0;
}

EvoLock *evo_lock_take(const char *directory, GError **error)
{
    g_autofree char *path = g_build_filename(directory, LOCK_FILE, NULL);
    const int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        evo_fail(error, EVO_ERROR_FAILED,
                 "cannot write in %s: %s; a run needs a folder that you can write in", directory,
                 g_strerror(errno));
        return NULL;
    }
    struct flock request = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    if (fcntl(descriptor, F_SETLK, &request) == 0) {
        sign(descriptor);
        EvoLock *lock = g_new(EvoLock, 1);
        lock->descriptor = descriptor;
        return lock;
    }
    const int cause = errno;
    if (cause == EAGAIN || cause == EACCES) {
        g_autofree char *holder = holder_of(descriptor);
        evo_fail(error, EVO_ERROR_FAILED,
                 "%s is in use by %s; stop that first, or watch it with 'redbreed status'",
                 directory, holder != NULL ? holder : "another process");
    } else {
        evo_fail(error, EVO_ERROR_FAILED, "cannot lock %s: %s; use a file system that has locks",
                 path, g_strerror(cause));
    }
    close(descriptor);
    return NULL;
}

void evo_lock_release(EvoLock *lock)
{
    close(lock->descriptor);
    g_free(lock);
}

char *evo_lock_holder(const char *directory)
{
    g_autofree char *path = g_build_filename(directory, LOCK_FILE, NULL);
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return NULL;
    }
    char *holder = holder_of(descriptor);
    close(descriptor);
    return holder;
}
