;redcode-nano
;name Fitted 108
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   mov.i   >35, $-10
        spl.b   #-24, >28
        mov.i   <-1, {-1
        mov.i   *-21, {-2
        djn.f   $-1, $-3
        end     start
