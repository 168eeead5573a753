/* What --gpu asks for. */
#pragma once

#include <glib.h>

typedef enum { EVO_GPU_AUTO, EVO_GPU_OFF, EVO_GPU_NAMED } EvoGpuMode;

typedef struct {
    EvoGpuMode mode;
    /* As `redbreed devices` numbers them. Under auto it is the one to use, if that is a GPU. */
    guint number;
} EvoGpuChoice;

/* NULL stands for auto. Fails for a number that no device has. */
gboolean evo_gpu_choice_parse(const char *text, EvoGpuChoice *choice, GError **error);
