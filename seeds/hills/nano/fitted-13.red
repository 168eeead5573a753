;redcode-nano
;name Fitted 13
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #-4, <-18
        mov.i   <37, {-1
        mov.i   >19, <-20
        mov.i   *-17, <35
        djn.f   $-2, <-39
        end     start
