;redcode-nano
;name Flint
;author redbreed project
;strategy Self-splitting stone
;assert CORESIZE == 80

top     spl     #17, <-17
loop    mov.i   <22, -21
        add.f   top, loop
        djn.f   loop, <-9
        end
