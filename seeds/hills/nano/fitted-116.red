;redcode-nano
;name Fitted 116
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.b   #38, {0
        mov.i   >-27, {-34
        mov.i   <18, {-2
        mov.i   {-1, {-20
        djn.x   $-2, <-14
        end     start
