;redcode-nano
;name Counter 11
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   mov.i    -1,   {code
loop    mov.i   }27,    -12
        djn.i    loop,  0
code    djn.i   >26,    30
        djn.i   {32,   }38
        end
