;redcode-nano
;name Bred 6
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   spl.a   #-3,    <-33
loop    mov.i   <start, {-22
        mov.i   >17,    <start
        mov.i   >-33,   {start
        djn.f    loop,  <-17
        end
