;redcode-nano
;name Bred 7
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   spl.ab  #-17,  >19
code    mov.i   <-3,   {start
        mov.i   <-39,  {code
loop    mov.i   >-29,  <40
        djn.f    loop, <-35
        end
