;redcode-nano
;name Counter 16
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   mov.i   #37,     code1
        spl.i   <start, }-12
code1   djn.x   @-12,   @-29
code2   djn.b   <start, <code1
        mov.i   >start, @code2
        end
