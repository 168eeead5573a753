;redcode-nano
;name Bred 24
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   spl.i   #8,    >-35
        mov.i   #7,    <start
code    mov.i   }-3,   <15
        spl.i   >code, <start
        jmp.x   <1,    >-36
        end
