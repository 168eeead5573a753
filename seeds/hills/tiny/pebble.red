;redcode-tiny
;name Pebble
;author redbreed project
;strategy Bombs every fourth cell
;assert CORESIZE == 800

top     add.ab  #312, bomb
        mov.i   bomb, @bomb
        jmp     top
bomb    dat     #0, #0
        end
