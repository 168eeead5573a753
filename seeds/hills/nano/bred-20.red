;redcode-nano
;name Bred 20
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   spl.a   #-27,   <40
loop    mov.i   #30,    <code
        mov.i   @-26,   {loop
code    mov.i   <start, {-35
        jmp.ab   loop,  >20
        end
