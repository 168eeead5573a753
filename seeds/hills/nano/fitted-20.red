;redcode-nano
;name Fitted 20
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #-4, <38
        mov.i   @24, {-1
        mov.i   <-21, <36
        mov.i   >15, <-22
        djn.i   $-3, <-19
        end     start
