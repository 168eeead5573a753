;redcode-nano
;name Bred 1
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   spl.i   #-39,  >23
        mov.i   #-36,  <18
        mov.i   >-25,  {start
loop    mov.i   *2,    {-4
        djn.x    loop, <-33
        end
