;redcode-nano
;name Fitted 118
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   mov.i   <38, $-29
        spl.b   #12, <-12
        mov.i   >-38, <-13
        mov.i   >6, }-2
        djn.ba  $-2, }-3
        end     start
