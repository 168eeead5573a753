;redcode-nano
;name Bred 23
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   mov.i   <-26,   >code2
code1   spl.a   #-17,   >15
loop    mov.i   >code2, <35
        mov.i   >5,     {code1
code2   djn.ab   loop,  <38
        end
