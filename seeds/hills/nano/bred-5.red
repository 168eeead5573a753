;redcode-nano
;name Bred 5
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   mov.i   #20,    <code
code    mov.i   <0,     {-29
        spl.f    start, >-9
        mov.i   >-23,   {15
        djn.f    start, <22
        end
