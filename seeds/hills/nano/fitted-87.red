;redcode-nano
;name Fitted 87
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #-14, >31
        mov.i   >26, {-1
        mov.i   {-2, {-2
        mov.i   >1, {18
        djn.f   $-3, <-17
        end     start
