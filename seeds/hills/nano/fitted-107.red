;redcode-nano
;name Fitted 107
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #8, }0
        mov.i   >34, }-1
        mov.i   #7, }-28
        mov.i   >39, }-3
        djn.x   $-3, {-38
        end     start
