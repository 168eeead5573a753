;redcode-tiny
;name Ring
;author redbreed project
;strategy Three-point imp spiral
;assert CORESIZE == 800

        spl     1
        spl     1
        spl     1
        spl     2
go      jmp     imp
        add.a   #267, go
        dat     0, 0
imp     mov.i   #0, 267
        end
