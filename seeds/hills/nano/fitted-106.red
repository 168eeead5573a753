;redcode-nano
;name Fitted 106
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #-4, <-20
        mov.i   >34, {-1
        mov.i   *-5, <-22
        mov.i   >36, {20
        djn.f   $-2, >27
        end     start
