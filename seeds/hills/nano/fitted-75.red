;redcode-nano
;name Fitted 75
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.a   #29, <-28
        mov.i   <-16, {-1
        mov.i   }-1, <-30
        djn.x   $-2, <-20
        mov.i   $-12, @-16
        end     start
