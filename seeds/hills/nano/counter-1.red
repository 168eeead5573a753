;redcode-nano
;name Counter 1
;author redbreed project
;strategy Evolved by redbreed, born in generation 15
;strategy Design: nano-clear
;assert CORESIZE == 80

        org      start
start   spl.f   #-3,   >18
        mov.i   >19,   {start
loop    mov.i   >20,   {-28
        mov.i   >-30,  {28
        djn.f    loop, <-25
        end
