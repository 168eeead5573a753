;redcode-nano
;name Fitted 64
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   mov.i   {-30, }0
        spl.x   #-6, <29
        mov.i   <-1, {-1
        mov.i   *-23, <-2
        mov.i   {-3, {38
        end     start
