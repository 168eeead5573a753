;redcode-nano
;name Fitted 8
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   mov.i   $-38, $36
        spl.b   #7, >26
        mov.i   >23, }-1
        mov.i   }-1, }-3
        djn.ba  $-2, }-4
        end     start
