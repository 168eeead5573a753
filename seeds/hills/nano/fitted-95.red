;redcode-nano
;name Fitted 95
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.f   #-11, {0
        mov.i   }11, {-1
        mov.i   }18, }-1
        mov.i   >1, {37
        djn.x   $-3, <-14
        end     start
