;redcode-nano
;name Bred 19
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   spl.f   #21,   >-23
        mov.i   >21,   <-16
loop    mov.i   #3,    <38
        spl.x    loop, >-32
        djn.x   <loop, <-35
        end
