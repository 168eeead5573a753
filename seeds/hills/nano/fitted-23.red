;redcode-nano
;name Fitted 23
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

        djn.a   >39, *-3
start   spl.b   #7, >-14
        mov.i   >20, }-2
        mov.i   }-1, }-2
        djn.f   $-2, }-4
        end     start
