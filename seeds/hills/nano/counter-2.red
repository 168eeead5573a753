;redcode-nano
;name Counter 2
;author redbreed project
;strategy Evolved by redbreed, born in generation 11
;assert CORESIZE == 80

        org      start
start   spl.ab  #-3,   >-22
loop    mov.i   >24,   {start
        mov.i   >19,   {-30
        mov.i   >9,    {33
        djn.i    loop,  32
        end
