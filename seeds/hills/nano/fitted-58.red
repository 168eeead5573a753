;redcode-nano
;name Fitted 58
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

        mov.x   #-34, #37
start   spl.b   #-33, <36
        mov.i   >-15, {-1
        mov.i   <2, <29
        djn.i   <33, >19
        end     start
