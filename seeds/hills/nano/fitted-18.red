;redcode-nano
;name Fitted 18
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #-4, <38
        mov.i   *22, {-1
        mov.i   <-23, <36
        mov.i   >15, <-24
        djn.i   $-3, <-20
        end     start
