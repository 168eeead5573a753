;redcode-nano
;name Fitted 19
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #-3, <38
        mov.i   $-2, {-1
        mov.i   <-23, <36
        mov.i   >17, <-24
        djn.i   $-3, <-21
        end     start
