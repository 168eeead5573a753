;redcode-94
;name Silk Duo
;author redbreed project
;strategy A core-clearing paper to win, beside an imp paper to survive
;strategy Idea from Juha Pohjalainen's silk, and Anders Ivner's imp rings.
;assert 1
;@blueprint body silk-duo
;@fits CORESIZE >= 2000
;@fits MAXPROCESSES >= 64
;@weight 25
;@boots
;@quickscan 95

sweep1  equ     (CORESIZE*2204/8000)        ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
sweep2  equ     (CORESIZE*7250/8000)        ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
sweep3  equ     (CORESIZE*1430/8000)        ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
; REACH: where each copy starts its clear
reach   equ     (CORESIZE*3075/8000)        ;@range 1 .. CORESIZE-1
dent    equ     (CORESIZE*4168/8000)        ;@range 1 .. CORESIZE-1
points  equ     3                           ;@oneof 3 7 11 13 17 19
stride  equ     ((CORESIZE+1)/3)            ;@inverse points
seed1   equ     (CORESIZE*4876/8000)        ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
seed2   equ     (CORESIZE*2366/8000)        ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
sting   equ     (CORESIZE*3935/8000)        ;@range 1 .. CORESIZE-1
spot    equ     (CORESIZE*123/8000)         ;@range 1 .. CORESIZE-1
home1   equ     (CORESIZE*4306/8000)        ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
home2   equ     (CORESIZE*5816/8000)        ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
apart   equ     4                           ;@range 0 .. MAXLENGTH/8

        org     start
start   spl     1, <CORESIZE*3/11           ; eight processes in step
        spl     1, <CORESIZE*5/11
        spl     1, <CORESIZE*8/11
        mov.i   <first, {first
first   spl     home1, sheet+8
        mov.i   <second, {second
second  jmp     home2, nest+8
sheet   spl     @0, <sweep1
        mov.i   }sheet, >sheet
fold    spl     sweep2, 0
        mov.i   >fold, }fold
;@choice crease
;|crease  spl     @0, }sweep3
;|      mov.i   }crease, >crease
;|wipe    mov.i   #dent, <tally
;|tally   djn.b   crease+1, #reach
;@or
;|crease  spl     #0, <sweep3
;|wipe    mov.i   #dent, <tally
;|tally   djn.b   wipe, #reach
;|      dat     0, 0
;@or
crease  spl     @0, }sweep3
        mov.i   }crease, >crease
wipe    mov.i   #dent, {1
        mov.i   sweep3+dent, <reach
;@end
        for     apart
        dat     0, 0
        rof
nest    spl     @0, >seed1
        mov.i   }nest, >nest
brood   spl     seed2, 0
        mov.i   >brood, }brood
; Copies one imp step apart let their imps join into spirals.
hatch   spl     @0, <stride+1
        mov.i   }hatch, >hatch
;@choice sting
        mov.i   #sting, }spot
;@or
;|      mov.i   #sting, {1
;@or
;|      spl     hatch, <spot
;@end
;@choice imp
;|imp     mov.i   #sting, stride
;@or
;@choice sting
imp     mov.i   #stride, *0
;@or
; That attack moves the imp's A-field, so the imp keeps its step in the other.
;|imp     mov.i   #sting, stride
;@or
;|imp     mov.i   #stride, *0
;@end
;@end
        end
