;redcode-94
;name Paper Stone Imp
;author redbreed project
;strategy A stone beside a silk paper that launches imps
;strategy Idea from Juha Pohjalainen's silk, and Anders Ivner's imp rings.
;assert 1
;@blueprint body paper-stone-imp
;@fits CORESIZE >= 2000
;@fits MAXPROCESSES >= 64
;@weight 18
;@boots
;@quickscan 95

points  equ     3                           ;@oneof 3 7 11 13 17 19
stride  equ     ((CORESIZE+1)/3)            ;@inverse points
seed1   equ     (CORESIZE*3226/8000)        ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
seed2   equ     (CORESIZE*2366/8000)        ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
sting   equ     (CORESIZE*6177/8000)        ;@range 1 .. CORESIZE-1
spot    equ     (CORESIZE*123/8000)         ;@range 1 .. CORESIZE-1
step    equ     (CORESIZE*819/8000)         ;@range 1 .. CORESIZE-1 if gcd(step,CORESIZE) <= 5 && mingap(0:step:24) >= CORESIZE/100
; THROWS: before a bomb lands on the stone's own ADD
throws  equ     (CORESIZE*3266/8000)        ;@range CORESIZE/10 .. CORESIZE/2
stream  equ     (CORESIZE*7194/8000)        ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
tip     equ     9                           ;@range 1 .. 40
home1   equ     (CORESIZE*2325/8000)        ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
home2   equ     (CORESIZE*1053/8000)        ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
apart   equ     4                           ;@range 0 .. MAXLENGTH/8

        org     start
start   spl     1, <CORESIZE*3/11           ; eight processes in step
        spl     1, <CORESIZE*5/11
        spl     1, <CORESIZE*8/11
        mov.i   <first, {first
first   spl     home1, pump+8
        mov.i   <second, {second
second  jmp     home2, nest+8
pump    spl     #0, 0
;@choice throw
throw   mov.i   rock, @lob
turn    add.ab  #step, lob
lob     mov.i   rock, }turn-(step*throws)
;@or
;|throw   mov.i   rock, {turn-(step*throws)
;|      mov.i   rock, @throw
;|turn    add.ab  #step, throw
;@or
;|throw   mov.i   rock, @lob
;|turn    add.ab  #step, lob
;|lob     mov.i   rock, @turn-(step*throws)
;@end
        djn.f   throw, <stream
; A clear that takes this bomb for its pointer overwrites itself.
;@choice rock
;|rock    dat     tip*step/2, >1
;@or
rock    dat     >tip, >1
;@or
;|rock    dat     >1, tip*step/2
;@end
        for     apart+2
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
imp     mov.i   #sting, stride
;@or
;|;@choice sting
;|imp     mov.i   #stride, *0
;|;@or
; That attack moves the imp's A-field, so the imp keeps its step in the other.
;|;|imp     mov.i   #sting, stride
;|;@or
;|;|imp     mov.i   #stride, *0
;|;@end
;@end
        end
