;redcode-nano
;name Rake
;author redbreed project
;strategy Two backward clears
;assert CORESIZE == 80

top     spl     #-30, <25
loop    mov.i   9, <-2
        mov.i   9, {top
        djn.f   loop, <-22
        end
