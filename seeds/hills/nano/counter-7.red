;redcode-nano
;name Counter 7
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
loop1   spl.ab  #-7,    <-35
loop2   mov.i   {36,    {loop1
        mov.i   {loop2, {loop2
        jmp.ab   loop2, {loop1
start   djn.ab   loop1, }-24
        end
