;redcode-nano
;name Fitted 53
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.ba  #40, }-37
        mov.i   {16, <-1
        mov.i   #0, >-11
        djn.b   {0, }25
        mov.a   #-13, {-9
        end     start
