;redcode-nano
;name Fitted 11
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #-4, {-17
        mov.i   <-35, {-2
        mov.i   >14, {-19
        mov.i   <-20, <-37
        djn.b   $-1, <22
        end     start
