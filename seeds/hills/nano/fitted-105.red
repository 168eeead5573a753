;redcode-nano
;name Fitted 105
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.i   #-4, {-21
        mov.i   <34, {-1
        mov.i   >14, {-23
        mov.i   }27, {0
        djn.x   $-2, {35
        end     start
