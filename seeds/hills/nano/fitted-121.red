;redcode-nano
;name Fitted 121
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #27, <-23
        mov.i   }1, }2
        mov.i   }31, {-2
        mov.i   <-26, <-26
        djn.f   $-2, }-1
        end     start
