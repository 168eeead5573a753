;redcode-nano
;name Fitted 79
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #11, }0
        mov.i   *-34, }-1
        mov.i   #9, }-2
        mov.i   <-13, }-3
        djn.f   $-3, }-4
        end     start
