;redcode-nano
;name Fitted 88
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.ba  #-13, >35
        mov.i   <-1, {-1
        mov.i   {-2, <-2
        mov.i   *5, {-3
        jmp.i   $-2, <-4
        end     start
