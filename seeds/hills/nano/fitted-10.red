;redcode-nano
;name Fitted 10
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #-4, {-19
        mov.i   <38, {-1
        mov.i   >17, {-21
        mov.i   >-37, <36
        djn.f   $-2, <-16
        end     start
