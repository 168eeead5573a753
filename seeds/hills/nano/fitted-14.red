;redcode-nano
;name Fitted 14
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #-23, >-14
        mov.i   >18, {-1
        mov.i   {31, {-5
        mov.i   {-3, {30
        djn.f   $-3, >-18
        end     start
