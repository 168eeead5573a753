;redcode-nano
;name Fitted 84
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.ba  #-17, >35
        mov.i   <-1, {-1
        mov.i   {-2, <-2
        djn.i   $-2, <-4
        djn.i   @-3, <-7
        end     start
