;redcode-nano
;name Fitted 93
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   mov.i   <-26, $-12
        spl.b   #8, >28
        mov.i   >19, }-1
        mov.i   }-1, >26
        djn.f   $-2, <-16
        end     start
