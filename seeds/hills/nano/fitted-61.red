;redcode-nano
;name Fitted 61
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.i   #2, }10
        spl.i   #4, }14
        mov.i   >3, }13
        mov.i   #-36, }-1
        mov.i   #-31, }11
        end     start
