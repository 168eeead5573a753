;redcode-nano
;name Fitted 80
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #37, <-20
        mov.i   *24, {-3
        mov.i   >-18, <-22
        mov.i   <-23, {-2
        djn.x   $-3, >33
        end     start
