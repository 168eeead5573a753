;redcode-nano
;name Bred 21
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   mov.i   #22,    <code
code    mov.i   }17,    }-32
loop    spl.ab   start, >-27
        mov.i   <-21,   {31
        djn.i    loop,  {30
        end
