;redcode-nano
;name Fitted 101
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   mov.i   >8, $-26
        spl.b   #17, >-33
        mov.i   }0, }-1
        mov.i   >-25, }-2
        jmp.i   $-2, }-3
        end     start
