;redcode-nano
;name Fitted 74
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.ba  #28, {-27
        mov.i   <-17, {-1
        mov.i   }-1, {-29
        djn.i   $-2, <-20
        mov.i   @-29, #-25
        end     start
