;redcode-nano
;name Fitted 123
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #-4, >32
        mov.i   <-26, {-1
        mov.i   <-2, <-27
        mov.i   >-19, {18
        djn.b   $-3, }35
        end     start
