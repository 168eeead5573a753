;redcode-nano
;name Fitted 6
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   mov.i   >40, $34
        spl.b   #8, >37
        mov.i   >21, }-2
        mov.i   }-1, }-2
        djn.ba  $-2, }-4
        end     start
