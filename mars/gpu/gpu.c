#include "mars/gpu/gpu.h"

#ifdef HAVE_OPENCL

#include <dlfcn.h>
#include <glob.h>

#include "mars/gpu/opencl.h"

enum { MOST_PLATFORMS = 16, MOST_DEVICES = 64 };

MarsOpenCL mars_cl;

gboolean mars_opencl_check(cl_int status, const char *action, GError **error)
{
    if (status == CL_SUCCESS) {
        return TRUE;
    }
    const gboolean lacks_memory =
        status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY;
    return mars_fail(error, MARS_ERROR_DEVICE, "%s %s (OpenCL error %d)",
                     lacks_memory ? "it has too little free memory to" : "it failed to", action,
                     status);
}

static gboolean load_library(void)
{
    void *library = dlopen("libOpenCL.so.1", RTLD_NOW);
    gboolean is_whole = library != NULL;
#define LOAD(name) is_whole = is_whole && (mars_cl.name = dlsym(library, "cl" #name)) != NULL;
    MARS_OPENCL_FUNCTIONS(LOAD)
    return is_whole;
}

static void add_device(GArray *gpus, cl_device_id id)
{
    MarsGpu gpu = {.id = id};
    cl_device_type type = 0;
    cl_device_local_mem_type local_type = 0;
#define ASK(name, value)                                                                           \
    (mars_cl.GetDeviceInfo(id, CL_DEVICE_##name, sizeof(value), &(value), NULL) == CL_SUCCESS)
    if (ASK(NAME, gpu.name) && ASK(HOST_UNIFIED_MEMORY, gpu.is_integrated) && ASK(TYPE, type) &&
        ASK(LOCAL_MEM_TYPE, local_type) && ASK(MAX_COMPUTE_UNITS, gpu.units) &&
        ASK(GLOBAL_MEM_SIZE, gpu.memory) && ASK(MAX_MEM_ALLOC_SIZE, gpu.largest_buffer) &&
        ASK(LOCAL_MEM_SIZE, gpu.local_memory)) {
        gpu.is_processor = (type & CL_DEVICE_TYPE_CPU) != 0;
        gpu.has_local_memory = local_type == CL_LOCAL;
        g_strstrip(gpu.name);
        g_array_append_val(gpus, gpu);
    }
}

/* Cards, then GPUs that share the processor's memory, then processors. */
static gint by_promise(gconstpointer a, gconstpointer b)
{
    const MarsGpu *one = a;
    const MarsGpu *two = b;
    return 2 * (one->is_processor - two->is_processor) + one->is_integrated - two->is_integrated;
}

static gpointer find_devices(G_GNUC_UNUSED gpointer data)
{
    if (!load_library()) {
        return NULL;
    }
    GArray *gpus = g_array_new(FALSE, FALSE, sizeof(MarsGpu));
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_uint platform_count = 0;
    mars_cl.GetPlatformIDs(MOST_PLATFORMS, platforms, &platform_count);
    for (cl_uint i = 0; i < MIN(platform_count, MOST_PLATFORMS); i++) {
        cl_device_id ids[MOST_DEVICES];
        cl_uint count = 0;
        mars_cl.GetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, MOST_DEVICES, ids, &count);
        for (cl_uint k = 0; k < MIN(count, MOST_DEVICES); k++) {
            add_device(gpus, ids[k]);
        }
    }
    g_array_sort(gpus, by_promise);
    return gpus;
}

const GArray *mars_gpu_list(GError **error)
{
    static GOnce once = G_ONCE_INIT;
    const GArray *gpus = g_once(&once, find_devices, NULL);
    if (gpus != NULL && gpus->len > 0) {
        return gpus;
    }
    mars_fail(error, MARS_ERROR_DEVICE,
              "%s your card's OpenCL driver (on Debian: nvidia-opencl-icd, intel-opencl-icd or "
              "mesa-opencl-icd)",
              gpus == NULL ? "OpenCL is not installed; install ocl-icd-libopencl1 and"
                           : "OpenCL finds no device; install");
    return NULL;
}

gboolean mars_gpu_may_exist(void)
{
    /* NVIDIA's, that of the Windows Subsystem for Linux, and everyone else's. */
    glob_t found;
    /* NOLINTNEXTLINE(concurrency-mt-unsafe): only its expansion of ~ is unsafe */
    const int status = glob("/dev/{nvidiactl,dxg,dri/renderD*}", GLOB_BRACE, NULL, &found);
    globfree(&found);
    return status == 0;
}

#else

const GArray *mars_gpu_list(GError **error)
{
    mars_fail(error, MARS_ERROR_DEVICE,
              "this program was built without OpenCL; install opencl-c-headers and build it again");
    return NULL;
}

gboolean mars_gpu_may_exist(void)
{
    return FALSE;
}

#endif
