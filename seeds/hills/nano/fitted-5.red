;redcode-nano
;name Fitted 5
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   mov.i   <26, $-5
        spl.b   #10, <-1
        mov.i   >35, }-1
        mov.i   }24, <-3
        djn.f   $-2, <29
        end     start
