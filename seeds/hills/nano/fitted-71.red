;redcode-nano
;name Fitted 71
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.a   #29, <-25
        mov.i   <-19, {-1
        mov.i   }-1, <-27
        djn.x   $-2, <38
        mul.b   <-8, }19
        end     start
