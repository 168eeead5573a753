;redcode-nano
;name Fitted 2
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #12, <24
        mov.i   }35, }-1
        mov.i   >-2, <-5
        djn.f   $-1, <-6
        djn.f   $-7, <-21
        end     start
