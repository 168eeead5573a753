;redcode-nano
;name Fitted 48
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.a   #3, <11
        mov.i   {-37, >-1
        mov.i   <-20, {-9
        mov.i   {-1, {-39
        djn.i   $-2, {-30
        end     start
