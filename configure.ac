AC_PREREQ([2.69])
AC_INIT([redbreed], [0.2.0])
AC_CONFIG_SRCDIR([mars/opcodes.def])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_PROG_CXX
AC_PROG_AWK
AM_PROG_AR
AC_SUBST([ARFLAGS], [cr])
AC_PROG_RANLIB

PKG_CHECK_MODULES([GLIB], [glib-2.0 >= 2.68])
PKG_CHECK_MODULES([DEPS], [gio-2.0 json-glib-1.0 sqlite3 libarchive libxml-2.0 gmime-3.0])
AC_SEARCH_LIBS([sqrt], [m])

AC_LANG_PUSH([C++])
AC_CHECK_HEADER([pcg_random.hpp], [],
    [AC_MSG_ERROR([PCG's C++ headers are missing; on Debian, install libpcg-cpp-dev])])
AC_LANG_POP([C++])

AC_ARG_WITH([mpi],
    [AS_HELP_STRING([--without-mpi], [leave out runs on several machines])], [], [with_mpi=check])
have_mpi=no
AS_IF([test "$with_mpi" != no],
    [PKG_CHECK_MODULES([MPI], [ompi-c], [have_mpi=yes],
        [AS_IF([test "$with_mpi" = yes],
            [AC_MSG_ERROR([Open MPI is missing; on Debian, install libopenmpi-dev])])])])
AM_CONDITIONAL([HAVE_MPI], [test "$have_mpi" = yes])

AC_ARG_WITH([glpk],
    [AS_HELP_STRING([--without-glpk], [leave out rank --nash, and with it GLPK and its GPL])],
    [], [with_glpk=check])
AS_IF([test "$with_glpk" != no],
    [AC_CHECK_LIB([glpk], [glp_simplex],
        [AC_SUBST([GLPK_LIBS], [-lglpk]) AC_DEFINE([HAVE_GLPK], [1], [Whether GLPK is linked.])],
        [AS_IF([test "$with_glpk" = yes],
            [AC_MSG_ERROR([GLPK is missing; on Debian, install libglpk-dev])])])])

dnl Only the headers are needed: the library is loaded at run time, if a GPU is wanted.
AC_ARG_WITH([opencl],
    [AS_HELP_STRING([--without-opencl], [leave out playing on a GPU])], [], [with_opencl=check])
have_opencl=no
AS_IF([test "$with_opencl" != no],
    [AC_CHECK_HEADER([CL/cl.h],
        [have_opencl=yes; AC_DEFINE([HAVE_OPENCL], [1], [Whether GPUs can be used.])],
        [AS_IF([test "$with_opencl" = yes],
            [AC_MSG_ERROR([OpenCL's headers are missing; on Debian, install opencl-c-headers])])])])
AM_CONDITIONAL([HAVE_OPENCL], [test "$have_opencl" = yes])
AC_SEARCH_LIBS([dlopen], [dl])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [fail on compiler warnings])])
WARNINGS="-Wall -Wextra -Wshadow -Wformat=2"
AS_IF([test "$enable_werror" = yes], [WARNINGS="$WARNINGS -Werror"])
AC_SUBST([WARNINGS])

dnl Intel cores from Skylake to Comet Lake do not cache a decoded jump that crosses or ends on a
dnl 32-byte boundary. The first spelling is GCC's, the second Clang's.
AC_CACHE_CHECK([how to keep jumps within 32-byte blocks], [redbreed_cv_jump_flag], [
    redbreed_cv_jump_flag=none
    given_CFLAGS=$CFLAGS
    for flag in -Wa,-mbranches-within-32B-boundaries -mbranches-within-32B-boundaries; do
        CFLAGS="$given_CFLAGS -Werror $flag"
        AC_COMPILE_IFELSE([AC_LANG_PROGRAM()], [redbreed_cv_jump_flag=$flag; break])
    done
    CFLAGS=$given_CFLAGS])
AS_IF([test "$redbreed_cv_jump_flag" != none], [AC_SUBST([JUMP_FLAG], [$redbreed_cv_jump_flag])])

AC_CONFIG_FILES([Makefile mars/redbreed-mars.pc])
AC_OUTPUT
