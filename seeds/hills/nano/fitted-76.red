;redcode-nano
;name Fitted 76
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #20, <-33
        mov.i   >35, {-1
        mov.i   >20, {-13
        mov.i   {-14, }-1
        djn.f   $-2, {-15
        end     start
