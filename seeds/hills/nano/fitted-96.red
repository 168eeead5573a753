;redcode-nano
;name Fitted 96
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.f   #-7, <36
        mov.i   <-1, {-30
        mov.i   {-31, {-2
        mov.i   {-3, <-3
        mov.i   >15, {13
        end     start
