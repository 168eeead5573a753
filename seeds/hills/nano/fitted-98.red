;redcode-nano
;name Fitted 98
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.f   #-8, <33
        mov.i   <-1, {-1
        mov.i   <-2, {38
        mov.i   {-3, <-3
        mov.i   >40, {-4
        end     start
