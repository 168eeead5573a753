;redcode-94
;name Stone Imp
;author redbreed project
;strategy A stone and a growing imp spiral, each booted away
;strategy Idea from Anders Ivner's imp rings.
;assert 1
;@blueprint body stone-imp
;@fits CORESIZE >= 400
;@fits MAXPROCESSES >= 64
;@weight 25
;@boots
;@quickscan 95

small   equ     (CORESIZE<2000)
large   equ     (CORESIZE>=2000)
step    equ     (small*683+large*(CORESIZE*654/8000)) ;@range 1 .. CORESIZE-1 if gcd(step,CORESIZE) <= 5 && mingap(0:step:24) >= CORESIZE/100
; THROWS: before a bomb lands on the stone's own ADD
throws  equ     (small*244+large*(CORESIZE*3280/8000)) ;@range CORESIZE/10 .. CORESIZE/2
stream  equ     (small*751+large*(CORESIZE*7194/8000)) ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
tip     equ     (small*28+large*9)          ;@range 1 .. 40
points  equ     3                           ;@oneof 3 7 11 13 17 19
stride  equ     ((CORESIZE+1)/3)            ;@inverse points
; PATH: from the launcher to the spiral's tail
path    equ     (small*173+large*(CORESIZE*4614/8000)) ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
scuff   equ     (small*432+large*(CORESIZE*5668/8000)) ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
home1   equ     (small*670+large*(CORESIZE*5977/8000)) ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
home2   equ     (small*338+large*(CORESIZE*1637/8000)) ;@range MAXLENGTH .. CORESIZE-MAXLENGTH

        org     start
start   spl     2, <CORESIZE*4/13           ; six processes copy six lines at once
        spl     1, <CORESIZE*9/13
origin  spl     1, pump+6
        mov.i   <origin, {first
        mov.i   <second, {second
;@choice share
first   djn.b   home1, #6                   ; all but one process go to the first part
;@or
;|first   djn.b   home1, #1             ; the spiral takes the first process, not the last
;@end
second  jmp     home2, spring+6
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
; Each new process joins the spiral's head; the MOV lays a path for its tail.
spring  spl     #0, #path
        add.a   #stride+1, vault
        mov.i   imp, >spring
vault   djn.f   spring+path-(2*(stride+1)), {scuff
;@choice imp
;|imp     mov.i   #path, stride
;@or
imp     mov.i   #stride, *0
;@end
        dat     0, 0
        end
