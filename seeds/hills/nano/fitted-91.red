;redcode-nano
;name Fitted 91
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.i   #-27, >36
        mov.i   <-1, {-1
        mov.i   <-2, {-21
        mov.i   @2, <-3
        djn.i   $-1, <-11
        end     start
