;redcode-nano
;name Fitted 114
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #-23, {34
        mov.i   >32, {-1
        mov.i   >-34, {-4
        mov.i   {-1, {31
        djn.x   $-2, <-17
        end     start
