;redcode-nano
;name Fitted 104
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   mov.i   <12, $-20
        spl.b   #18, >-29
        mov.i   }1, }-1
        mov.i   >-25, }-2
        djn.i   $-2, }-3
        end     start
