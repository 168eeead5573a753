;redcode-nano
;name Fitted 56
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.x   #-34, }18
        spl.a   #2, <9
        mov.i   #3, >-17
        mov.i   #-10, $35
        djn.b   <-1, }-38
        end     start
