;redcode-nano
;name Fitted 41
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #-32, >-9
        mov.i   #2, >-35
        spl.b   #3, >-36
        mov.i   *-29, >-37
        mov.i   #35, }-2
        end     start
