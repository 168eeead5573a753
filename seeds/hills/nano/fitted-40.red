;redcode-nano
;name Fitted 40
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.ba  #0, >-33
        mov.i   {3, >15
        mov.i   {-10, {36
        mov.i   }-20, {-11
        spl.a   {0, >-39
        end     start
