;redcode-nano
;name Fitted 83
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.ba  #-23, >35
        mov.i   <-1, {-1
        mov.i   {-2, <-2
        mov.i   >40, <-12
        djn.f   $-3, }-13
        end     start
