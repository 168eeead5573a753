;redcode-nano
;name Fitted 100
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #-4, <27
        mov.i   *28, {-1
        mov.i   >-18, {-25
        mov.i   {-26, <24
        djn.f   $-3, {-27
        end     start
