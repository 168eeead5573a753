/* Keeps a run to one writer. The system drops the lock when its holder dies, so a stale file means
 * nothing. */
#pragma once

#include <glib.h>

typedef struct EvoLock EvoLock;

/* Fails, naming the holder, if there is one. */
EvoLock *evo_lock_take(const char *directory, GError **error);
void evo_lock_release(EvoLock *lock);

/* Such as "process 12 on node3", or NULL if the run has no writer. The holder itself must not ask,
 * because closing the file would drop its lock. */
char *evo_lock_holder(const char *directory);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EvoLock, evo_lock_release)
