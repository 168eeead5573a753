;redcode-nano
;name Fitted 112
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

        mov.a   >31, }33
start   spl.b   #8, >-36
        mov.i   }0, }-1
        mov.i   >-27, }-2
        djn.x   $-2, }-3
        end     start
