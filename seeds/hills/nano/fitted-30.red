;redcode-nano
;name Fitted 30
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.i   #9, <-28
        mov.i   >27, }-1
        mov.i   }-22, <-30
        mov.i   >-27, <-7
        djn.i   $-3, {32
        end     start
