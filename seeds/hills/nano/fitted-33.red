;redcode-nano
;name Fitted 33
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

        spl.f   #39, }2
start   mov.i   >10, }1
        mov.i   <-33, {-2
        mov.i   {-3, {-34
        djn.x   $-4, {-35
        end     start
