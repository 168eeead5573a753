;redcode-nano
;name Bred 16
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   mov.i   >-39,   <-2
loop    spl.i    start, <18
        mov.i   {start, <-32
        mov.i   <-20,   <22
        djn.x    loop,  {25
        end
