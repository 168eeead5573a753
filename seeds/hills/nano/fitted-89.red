;redcode-nano
;name Fitted 89
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.ba  #-21, >29
        mov.i   <-1, {-1
        mov.i   {-2, <-2
        mov.i   *-24, {-3
        djn.f   $-3, {-13
        end     start
