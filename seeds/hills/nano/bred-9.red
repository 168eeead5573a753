;redcode-nano
;name Bred 9
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   mov.i   <-39,   -22
        spl.ab  #32,   <-32
loop    mov.i   >8,    <-3
        mov.i   >22,   }loop
        djn.x    loop, <34
        end
