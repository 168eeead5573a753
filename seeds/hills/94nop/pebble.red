;redcode-94nop
;name Pebble
;author redbreed project
;strategy Bombs every fourth cell
;assert CORESIZE == 8000

top     add.ab  #3036, bomb
        mov.i   bomb, @bomb
        jmp     top
bomb    dat     #0, #0
        end
