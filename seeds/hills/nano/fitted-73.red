;redcode-nano
;name Fitted 73
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.a   #39, <26
        mov.i   <-27, {-1
        mov.i   <-2, {-14
        mov.i   {-15, <-29
        mov.i   {-4, <-4
        end     start
