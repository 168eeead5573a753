;redcode-nano
;name Counter 15
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   spl.b   #-23, *28
code    mov.i   >-16, >18
        seq.f   }-19, >18
        mov.i   >-37, >code
        mov.i   #-32,  1
        end
