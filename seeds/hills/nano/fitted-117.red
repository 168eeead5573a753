;redcode-nano
;name Fitted 117
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #-39, >7
        mov.i   }-4, {-1
        mov.i   >-31, {-1
        mov.i   {-1, >4
        djn.i   $-2, {-24
        end     start
