;redcode-94nop
;name Ring
;author redbreed project
;strategy Three-point imp spiral
;assert CORESIZE == 8000

        spl     1
        spl     1
        spl     1
        spl     2
go      jmp     imp
        add.a   #2667, go
        dat     0, 0
imp     mov.i   #0, 2667
        end
