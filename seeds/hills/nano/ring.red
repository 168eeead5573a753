;redcode-nano
;name Ring
;author redbreed project
;strategy Three-point imp ring
;assert CORESIZE == 80

        spl     3
        spl     imp+27
        jmp     imp
        jmp     imp+54
imp     mov.i   #0, 27
        end
