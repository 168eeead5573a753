;redcode-nano
;name Fitted 92
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.ba  #-15, >-39
        mov.i   $-2, <-1
        mov.i   <-2, {-2
        mov.i   {-3, {-4
        djn.f   $-2, <-33
        end     start
