;redcode-nano
;name Fitted 102
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #30, }0
        mov.i   @12, }-1
        mov.i   #23, }-1
        mov.i   >-23, }-2
        djn.i   @-1, }-4
        end     start
