;redcode-nano
;name Counter 20
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   mov.i   <code2, {code2
        mov.i   >34,    >code1
code1   djn.f    start,  9
code2   mov.x    -13,   #-27
        seq.ba  *start, >-26
        end
