;redcode-nano
;name Fitted 7
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   mov.i   {38, $31
        spl.b   #8, >-14
        mov.i   >20, }-2
        mov.i   }-1, }-2
        djn.i   $-2, }-4
        end     start
