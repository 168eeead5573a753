# shellcheck shell=bash
# mpirun, kept to this machine's shared memory and loopback.

# Open MPI does not free all its memory, and root must say twice that it means to run it.
# shellcheck disable=SC2034
MPIRUN=(env "ASAN_OPTIONS=${ASAN_OPTIONS:-}:detect_leaks=0" OMPI_ALLOW_RUN_AS_ROOT=1
    OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 mpirun --oversubscribe --bind-to none --mca plm isolated
    --mca pml ob1 --mca btl 'self,vader' --mca btl_vader_single_copy_mechanism none
    --mca oob_tcp_if_include lo)
