;redcode-nano
;name Fitted 32
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

        spl.f   #28, }2
start   mov.i   >12, }1
        mov.i   <-37, {-2
        mov.i   >-16, {36
        djn.a   $-4, $-4
        end     start
