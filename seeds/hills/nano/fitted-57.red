;redcode-nano
;name Fitted 57
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.ab  #6, >12
        spl.a   #2, *3
        mov.i   #3, >-17
        mov.i   #-10, <35
        djn.b   <-1, }-38
        end     start
