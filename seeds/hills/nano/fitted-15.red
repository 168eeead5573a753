;redcode-nano
;name Fitted 15
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #-7, <-36
        mov.i   <-1, <-29
        mov.i   *29, {-2
        mov.i   {-3, <-3
        djn.x   $-2, <-4
        end     start
