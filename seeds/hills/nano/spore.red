;redcode-nano
;name Spore
;author redbreed project
;strategy Splits into the cells that it writes
;assert CORESIZE == 80

top     spl     #-9, >28
loop    mov.i   >-1, {top
        mov.i   loop, <go
        mov.i   {-20, <go
go      djn.i   loop, #-30
        end
