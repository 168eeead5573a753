;redcode-nano
;name Fitted 34
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.f   #-7, }2
        mov.i   >27, }1
        mov.i   >6, {-2
        mov.i   >34, {-32
        djn.i   $-3, {-26
        end     start
