;redcode-nano
;name Fitted 16
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #-14, <30
        mov.i   <-1, {38
        mov.i   $-3, {-2
        mov.i   {-3, <-3
        djn.x   $-2, <-6
        end     start
