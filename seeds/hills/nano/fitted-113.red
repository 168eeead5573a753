;redcode-nano
;name Fitted 113
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   mov.i   <-31, $-24
        spl.b   #7, >21
        mov.i   >31, }-1
        mov.i   >-2, >30
        djn.f   $-2, <-11
        end     start
