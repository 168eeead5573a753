;redcode-nano
;name Fitted 35
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

        spl.f   #21, }2
start   mov.i   {-38, }1
        mov.i   <-37, {-2
        mov.i   {-18, {40
        djn.x   $-4, *-5
        end     start
