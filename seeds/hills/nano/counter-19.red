;redcode-nano
;name Counter 19
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
        spl.b   @-10,   <38     ; unused
start   spl.a   #1,     {35
        mov.i   #3,     {code1
code1   mov.i    28,    <code2
code2   jmp.b   *start, }-14
        end
