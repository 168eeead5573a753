;redcode-nano
;name Fitted 47
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #14, >36
        mov.i   >-39, }-1
        mov.i   >-27, }-2
        mov.i   >-36, }-3
        djn.b   $-3, }-16
        end     start
