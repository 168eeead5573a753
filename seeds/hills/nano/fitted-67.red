;redcode-nano
;name Fitted 67
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.ba  #14, >36
        spl.a   #8, }0
        mov.i   <-19, }-1
        mov.i   #10, }39
        spl.i   >-1, *-2
        end     start
