;redcode-nano
;name Fitted 1
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #-5, <-24
        mov.i   >15, {-1
        mov.i   >5, <-26
        mov.i   >36, >13
        djn.f   $-2, <-21
        end     start
