;redcode-nano
;name Fitted 86
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #-13, >25
        mov.i   @19, {-1
        mov.i   {-2, {18
        mov.i   >1, >22
        djn.f   $-3, <-14
        end     start
