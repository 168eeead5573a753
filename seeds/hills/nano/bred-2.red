;redcode-nano
;name Bred 2
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   spl.b   #-27,   <-33
loop    mov.i   <start, {-22
        mov.i   <22,    <start
        mov.i   >12,    <-4
        djn.x    loop,  <-14
        end
