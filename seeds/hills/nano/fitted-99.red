;redcode-nano
;name Fitted 99
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   mov.i   >36, $-25
        spl.b   #11, }0
        mov.i   }1, }-1
        mov.i   >-25, }-2
        djn.i   $-2, }-3
        end     start
