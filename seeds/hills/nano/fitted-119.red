;redcode-nano
;name Fitted 119
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #9, <-10
        mov.i   >30, }-1
        mov.i   >-21, }-2
        mov.i   >-29, >28
        djn.f   $-3, <-4
        end     start
