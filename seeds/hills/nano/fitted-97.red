;redcode-nano
;name Fitted 97
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.f   #-17, <25
        mov.i   {37, {-2
        mov.i   <-2, {-2
        mov.i   {-3, {35
        mov.i   >-18, <-4
        end     start
