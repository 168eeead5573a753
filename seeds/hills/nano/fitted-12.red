;redcode-nano
;name Fitted 12
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #-4, <39
        mov.i   <-18, {-1
        mov.i   >19, <-19
        mov.i   {-1, <36
        djn.f   $-2, <40
        end     start
