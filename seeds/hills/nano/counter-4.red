;redcode-nano
;name Counter 4
;author redbreed project
;strategy Evolved by redbreed, born in generation 9
;strategy Design: nano-clear
;assert CORESIZE == 80

        org      start
start   spl.ab  #-3,   >38
        mov.i   >35,   {start
loop    mov.i   >19,   {-24
        mov.i   {loop, {31
        djn.i    loop, <-39
        end
