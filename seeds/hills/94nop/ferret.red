;redcode-94nop
;name Ferret
;author redbreed project
;strategy JMZ scanner with a SPL carpet
;assert CORESIZE == 8000

        org     top
aim     dat     0, 30
        dat     0, 0
        dat     0, 0
hit     mov.i   stun, >aim
top     add.ab  #11, aim
        jmz.f   top, @aim
        slt.ab  #20, aim
        jmp     top
        mov.i   stun, >aim
        mov.i   stun, >aim
        djn.b   hit, #60
stun    spl     #0, 0
        mov.i   kill, <aim-2
        djn.f   -1, <aim-2
kill    dat     <2667, -20
        end
