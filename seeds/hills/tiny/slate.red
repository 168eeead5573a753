;redcode-tiny
;name Slate
;author redbreed project
;strategy Stone and three-point imp
;assert CORESIZE == 800

        spl     rock
        spl     1
        spl     1
        spl     2
go      jmp     imp
        add.a   #267, go
        dat     0, 0
rock    spl     #0, <-20
loop    mov.i   bomb, @aim
aim     add.ab  #312, #1
        djn.f   loop, <-40
bomb    dat     >-1, >1
        dat     0, 0
imp     mov.i   #0, 267
        end
