;redcode-nano
;name Fitted 3
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   mov.i   >-35, $-5
        spl.b   #9, <-1
        mov.i   >33, }-1
        mov.i   >23, <-3
        djn.f   $-2, >-39
        end     start
