;redcode-nano
;name Fitted 46
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   mov.i   {4, >-37
        djn.f   #-29, <0
        sub.x   @3, @-6
        jmn.f   #9, @-18
        mov.i   $9, $9
        end     start
