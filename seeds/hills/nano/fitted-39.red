;redcode-nano
;name Fitted 39
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

        mov.i   <2, }1
        mov.i   <2, }1
start   mov.i   #8, <1
        djn.f   $-2, {-16
        djn.f   $-2, {-24
        end     start
