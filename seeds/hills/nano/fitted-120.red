;redcode-nano
;name Fitted 120
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #28, <-24
        mov.i   >37, }2
        mov.i   @6, {-2
        mov.i   <-23, <-27
        djn.f   $-2, }-1
        end     start
