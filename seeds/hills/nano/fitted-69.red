;redcode-nano
;name Fitted 69
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.a   #29, <-26
        mov.i   <-18, {-1
        mov.i   }-1, <-28
        djn.x   $-2, <-19
        mov.i   {-11, <-14
        end     start
