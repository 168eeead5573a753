;redcode-nano
;name Fitted 109
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #9, >-30
        mov.i   }1, }-1
        mov.i   >-27, }-2
        djn.i   $-2, }-3
        djn.i   $-36, }-8
        end     start
