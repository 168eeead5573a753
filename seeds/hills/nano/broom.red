;redcode-nano
;name Broom
;author redbreed project
;strategy Backward core clear
;assert CORESIZE == 80

        spl     #0, <-20
loop    mov.i   10, <-3
        djn.f   loop, <-4
        end
