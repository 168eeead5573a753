;redcode-nano
;name Counter 9
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   spl.ab  #-8,    <5
        mov.i   {start, {code
        mov.i   }33,    {start
code    mov.i    33,    {0
        djn.f   {start, {code
        end
