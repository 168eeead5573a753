;redcode-nano
;name Bred 12
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   mov.i   <33,    -26
        spl.x   #33,   <-4
        mov.i    code, <code
code    mov.i   *5,    >24
        mov.i   >31,   <-7
        end
