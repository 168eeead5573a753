;redcode-nano
;name Fitted 49
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.a   #20, >10
        mov.i   @2, >-1
        mov.i   #5, }-30
        mov.i   >-3, }-31
        jmn.x   <-1, }-1
        end     start
