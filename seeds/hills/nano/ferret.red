;redcode-nano
;name Ferret
;author redbreed project
;strategy JMZ scanner and clear
;assert CORESIZE == 80

top     add.ab  #13, look
look    jmz.f   top, 12
loop    mov.i   9, >look
        mov.i   9, >look
        djn.f   loop, <-8
        end
