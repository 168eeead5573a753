;redcode-nano
;name Bred 18
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
loop    spl.b   #-1,   <13
        mov.i   >loop, <-3
start   mov.i   <17,   <34
        mov.i   <-31,  <-39
        djn.f    loop, {-32
        end
