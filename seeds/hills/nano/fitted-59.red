;redcode-nano
;name Fitted 59
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.i   #11, }3
        mov.i   >22, }2
        mov.i   *30, }-2
        mov.i   >-37, }-3
        mov.i   <1, }-2
        end     start
