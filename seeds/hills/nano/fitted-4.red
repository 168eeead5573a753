;redcode-nano
;name Fitted 4
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   mov.i   }34, $-5
        spl.b   #9, <-1
        mov.i   >34, }-1
        mov.i   *30, <-3
        djn.x   $-2, <-33
        end     start
