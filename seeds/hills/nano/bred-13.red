;redcode-nano
;name Bred 13
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   spl.f   #-12, {code
code    mov.i   <36,  {start
        mov.i   >-39, {start
        mov.i   <36,  {-4
        mov.i   >-37, {code
        end
