;redcode-nano
;name Bred 10
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   spl.ab  #-19,   <-34
loop    mov.i   <start, {-21
        mov.i   >-17,   <start
        mov.i   *2,     {-5
        jmp.i    loop,  >-32
        end
