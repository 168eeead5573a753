;redcode-nano
;name Fitted 62
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   mov.i   >-37, $14
        spl.ab  #-20, >39
        mov.i   <-1, {-1
        mov.i   {-2, {-12
        mov.i   $10, <-3
        end     start
