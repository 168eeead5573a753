;redcode-nano
;name Fitted 68
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.ba  #31, >-20
        spl.a   #10, }0
        mov.i   }-20, }-1
        mov.i   #29, }38
        mov.i   #32, }-3
        end     start
