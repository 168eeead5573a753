;redcode-nano
;name Fitted 17
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #-8, <-31
        mov.i   *12, {-1
        mov.i   <-2, <-24
        mov.i   *-15, <-3
        djn.f   $-1, <-4
        end     start
