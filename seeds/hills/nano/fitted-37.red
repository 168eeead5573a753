;redcode-nano
;name Fitted 37
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.ba  #32, <-23
        mov.i   <-1, {-15
        mov.i   >12, {-2
        mov.i   {-3, <-3
        mov.i   >29, {-5
        end     start
