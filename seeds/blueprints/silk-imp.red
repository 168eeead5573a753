;redcode-94
;name Silk Imp
;author redbreed project
;strategy Silk paper whose copies launch imp spirals
;strategy Idea from Juha Pohjalainen's silk, and Anders Ivner's imp rings.
;assert 1
;@blueprint body silk-imp
;@fits CORESIZE >= 400
;@fits MAXPROCESSES >= 64
;@weight 9
;@boots
;@pairs
;@quickscan 90

small   equ     (CORESIZE<2000)
large   equ     (CORESIZE>=2000)
points  equ     3                           ;@oneof 3 7 11 13 17 19
stride  equ     ((CORESIZE+1)/3)            ;@inverse points
seed1   equ     (small*191+large*(CORESIZE*3226/8000)) ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
seed2   equ     (small*569+large*(CORESIZE*2366/8000)) ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
sting   equ     (small*4+large*(CORESIZE*6177/8000)) ;@range 1 .. CORESIZE-1
spot    equ     (small*326+large*(CORESIZE*123/8000)) ;@range 1 .. CORESIZE-1
away    equ     (small*502+large*(CORESIZE*7220/8000)) ;@range MAXLENGTH .. CORESIZE-MAXLENGTH

        org     start
start   spl     1, <CORESIZE*3/11           ; eight processes in step
        spl     1, <CORESIZE*5/11
        spl     1, <CORESIZE*8/11
;@choice twin
        mov.i   <twin, {twin
twin    spl     away, nest+8
;@or
;@end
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
