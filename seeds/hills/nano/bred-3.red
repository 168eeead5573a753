;redcode-nano
;name Bred 3
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   spl.i   #-19,   <25
        mov.i   >start, {start
        mov.i   <-33,   <-4
loop    mov.i   <-7,    <-34
        djn.x    loop,  <-15
        end
