;redcode-nano
;name Counter 5
;author redbreed project
;strategy Evolved by redbreed, born in generation 10
;strategy Design: nano-clear
;assert CORESIZE == 80

        org      start
start   spl.ab  #-3,   >24
        mov.i   >37,   {start
loop    mov.i   >18,   {-28
        mov.i   <-25,  {31
        djn.i    loop, <-11
        end
