;redcode-nano
;name Bred 14
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   mov.i   >-24,  @code2
code1   spl.ab  #-17,  >21
loop    mov.i   >-16,  <37
        mov.i   <-9,   {code1
code2   djn.f    loop, <-38
        end
