;redcode-nano
;name Fitted 72
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.a   #25, >24
        mov.i   $1, <2
        mov.i   >-29, >22
        mov.i   >-33, {19
        djn.x   $-3, >20
        end     start
