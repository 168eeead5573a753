/* OpenCL's functions. The library is loaded only when a device is asked for, so the program starts
 * as quickly with it as without it. */
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <glib.h>

// clang-format off
#define MARS_OPENCL_FUNCTIONS(X) \
    X(BuildProgram) X(CreateBuffer) X(CreateCommandQueue) X(CreateContext) X(CreateKernel) \
    X(CreateProgramWithSource) X(EnqueueNDRangeKernel) X(EnqueueReadBuffer) X(EnqueueWriteBuffer) \
    X(Flush) X(GetDeviceIDs) X(GetDeviceInfo) X(GetEventInfo) X(GetEventProfilingInfo) \
    X(GetPlatformIDs) X(GetProgramBuildInfo) X(ReleaseCommandQueue) X(ReleaseContext) \
    X(ReleaseEvent) X(ReleaseKernel) X(ReleaseMemObject) X(ReleaseProgram) X(SetKernelArg)
// clang-format on

typedef struct {
#define MARS_OPENCL_POINTER(name)                                                                  \
    __typeof__(cl##name) *name; /* NOLINT(bugprone-macro-parentheses) */
    MARS_OPENCL_FUNCTIONS(MARS_OPENCL_POINTER)
} MarsOpenCL;

/* Filled in by mars_gpu_list. Tests replace entries to make a device fail. */
extern MarsOpenCL mars_cl;

/* Returns whether `status` is a success. Otherwise the error says that `action` failed, and why. */
gboolean mars_opencl_check(cl_int status, const char *action, GError **error);
