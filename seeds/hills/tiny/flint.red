;redcode-tiny
;name Flint
;author redbreed project
;strategy Self-splitting stone
;assert CORESIZE == 800

top     spl     #76, <-76
loop    mov.i   <78, -75
        add.f   top, loop
        djn.f   loop, <-51
        end
