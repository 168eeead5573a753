;redcode-nano
;name Counter 12
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
code1   mov.i   #17, >code2
start   spl.i   #24, }-13
code2   mov.i   #36, <start
        mov.i   #36, }code1
        mov.i   #1,   1
        end
