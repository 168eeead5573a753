;redcode-nano
;name Fitted 63
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.a   #4, {-26
        mov.i   <33, {-3
        mov.i   >-17, {-28
        mov.i   {-2, {19
        djn.i   $-3, {-19
        end     start
