;redcode-nano
;name Fitted 70
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.a   #25, <-25
        mov.i   <-14, {-1
        mov.i   }-1, <-27
        djn.x   $-2, <-15
        jmz.ba  $-29, @-29
        end     start
