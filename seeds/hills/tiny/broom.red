;redcode-tiny
;name Broom
;author redbreed project
;strategy Core clear with an imp gate
;assert CORESIZE == 800

        org     top
gate    dat     0, 20
        dat     0, 0
bomb    dat     >-1, 12
        dat     0, 0
top     spl     #0, >gate
loop    mov.i   bomb, >gate
        djn.f   loop, >gate
        end
