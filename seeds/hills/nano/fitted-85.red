;redcode-nano
;name Fitted 85
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.ba  #-7, >35
        mov.i   <-1, {-1
        mov.i   $-3, <-2
        mov.i   {-3, {-39
        djn.f   $-3, >40
        end     start
