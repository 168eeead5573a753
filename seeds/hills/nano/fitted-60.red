;redcode-nano
;name Fitted 60
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.i   #9, @3
        spl.i   #3, }16
        mov.i   }3, }15
        mov.i   #-38, }-1
        mov.i   <-16, <37
        end     start
