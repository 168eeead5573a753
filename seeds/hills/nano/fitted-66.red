;redcode-nano
;name Fitted 66
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.f   #-27, >-20
        mov.i   $7, {-1
        mov.i   >31, {-4
        mov.i   >-26, {21
        djn.ba  $-3, }-2
        end     start
