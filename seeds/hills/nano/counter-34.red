;redcode-nano
;name Counter 34
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   spl.i   #32,   {-22
loop    mov.i   #16,   {-20
        djn.x    loop, {code
code    mov.ab  <40,   {-26
        mov.i   #-1,   *36
        end
