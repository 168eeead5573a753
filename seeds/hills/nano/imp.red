;redcode-nano
;name Imp
;author redbreed project
;strategy An imp
;assert CORESIZE == 80

        mov.i   #0, 1
        end
