;redcode-nano
;name Fitted 65
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.i   #10, >26
        mov.i   {-27, }-1
        mov.i   #-25, {-3
        mov.i   >-35, >23
        djn.x   $-3, >22
        end     start
