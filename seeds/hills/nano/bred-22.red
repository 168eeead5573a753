;redcode-nano
;name Bred 22
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   spl.x   #2,    >-24
loop    mov.i   @code, <-8
        mov.i   <25,   <-31
        mov.i   {14,   {27
code    djn.i    loop, >26
        end
