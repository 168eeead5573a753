;redcode-nano
;name Sleet
;author redbreed project
;strategy Bombs with imps
;assert CORESIZE == 80

top     spl     #20, <50
loop    mov.i   bomb, }top
        mov.i   12, <-3
        djn.f   loop, {-11
bomb    mov.i   #1, <1
        end
