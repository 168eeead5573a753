;redcode-nano
;name Fitted 78
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   mov.i   >26, $32
        spl.b   #10, <-8
        mov.i   >38, }-1
        mov.i   >13, <-10
        djn.i   $-2, }-3
        end     start
