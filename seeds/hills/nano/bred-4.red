;redcode-nano
;name Bred 4
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   spl.b   #0,    >24
        mov.i   #13,   <17
loop    mov.i   *-3,   <-4
        mov.i   >-26,  <40
        djn.f    loop, <-33
        end
