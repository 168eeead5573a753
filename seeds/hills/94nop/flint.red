;redcode-94nop
;name Flint
;author redbreed project
;strategy Self-splitting stone
;assert CORESIZE == 8000

top     spl     #764, <-764
loop    mov.i   <766, -763
        add.f   top, loop
        djn.f   loop, <-501
        end
