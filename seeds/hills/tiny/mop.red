;redcode-tiny
;name Mop
;author redbreed project
;strategy Two-pass core clear
;assert CORESIZE == 800

        org     stun
aim     dat     0, 30
        dat     0, 0
kill    dat     1, 10
stun    spl     #390, 11
loop    mov.i   @pick, >aim
        mov.i   @pick, >aim
pick    djn.b   loop, {stun
        end
