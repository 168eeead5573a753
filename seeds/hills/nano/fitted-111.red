;redcode-nano
;name Fitted 111
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #-2, <-39
        mov.i   <-16, {-22
        mov.i   >19, <39
        mov.i   {0, {-3
        djn.f   $-2, <-20
        end     start
