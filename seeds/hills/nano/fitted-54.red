;redcode-nano
;name Fitted 54
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.a   #27, >-24
        spl.a   #27, >30
        mov.i   >2, >-19
        djn.b   }37, {34
        sub.b   >-4, @-3
        end     start
