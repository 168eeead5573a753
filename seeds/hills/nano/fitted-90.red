;redcode-nano
;name Fitted 90
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.ba  #-13, <35
        mov.i   <-1, {-27
        mov.i   @-16, <-2
        mov.i   >37, {-3
        djn.f   $-3, @-3
        end     start
