;redcode-nano
;name Fitted 81
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.ba  #-23, >35
        mov.i   <-1, {-1
        mov.i   *3, <-2
        mov.i   {-3, {-12
        djn.f   $-3, $-13
        end     start
