;redcode-nano
;name Fitted 110
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   mov.i   <-22, $-15
        spl.b   #-24, >33
        mov.i   *-6, {-1
        mov.i   <-2, {-2
        djn.f   $-2, <-3
        end     start
