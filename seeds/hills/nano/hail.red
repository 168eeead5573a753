;redcode-nano
;name Hail
;author redbreed project
;strategy Scatters bombs, then clears
;assert CORESIZE == 80

        mov.i   <20, <45
top     spl     #-12, <33
loop    mov.i   <-25, {top
        mov.i   >15, <top
        djn.f   loop, <-5
        end
