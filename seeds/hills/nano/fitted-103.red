;redcode-nano
;name Fitted 103
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

        djn.b   }8, #-38
start   spl.b   #14, }0
        mov.i   }0, }-1
        mov.i   >-23, }-2
        djn.x   $-2, }-3
        end     start
