;redcode-nano
;name Fitted 77
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   mov.i   >-38, $-34
        spl.b   #10, }0
        mov.i   }1, }-1
        mov.i   >-32, }-2
        djn.f   $-2, {-14
        end     start
