;redcode-nano
;name Pebble
;author redbreed project
;strategy Bombs every fifth cell
;assert CORESIZE == 80

top     add.ab  #35, bomb
        mov.i   bomb, @bomb
        jmp     top
bomb    dat     #0, #4
        end
