;redcode-nano
;name Fitted 115
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #21, {-27
        mov.i   @-10, {-1
        mov.i   >35, {-29
        mov.i   {-1, {-2
        djn.x   $-2, <-23
        end     start
