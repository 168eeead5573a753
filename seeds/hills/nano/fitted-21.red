;redcode-nano
;name Fitted 21
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #-4, <38
        mov.i   >16, <-24
        mov.i   <39, <36
        mov.i   @-4, {-3
        djn.i   $-1, <-27
        end     start
