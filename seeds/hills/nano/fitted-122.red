;redcode-nano
;name Fitted 122
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #-4, <40
        mov.i   >28, {-1
        mov.i   <-32, {-20
        mov.i   {-1, <37
        djn.f   $-2, <-18
        end     start
