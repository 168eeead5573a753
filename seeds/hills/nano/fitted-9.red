;redcode-nano
;name Fitted 9
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #-4, <-15
        mov.i   <-39, {-1
        mov.i   >24, <-17
        mov.i   {-1, <39
        djn.f   $-2, <-17
        end     start
