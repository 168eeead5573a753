;redcode-94
;name Loop Paper Stone
;author redbreed project
;strategy A stone beside a four-line paper whose copies breed again for as long as they are whole
;assert 1
;@blueprint body loop-paper-stone
;@fits CORESIZE >= 2000
;@fits MAXPROCESSES >= 64
;@weight 40
;@boots
;@quickscan 95

hop     equ     (CORESIZE*674/8000)         ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
; With its inverse near half the core, the bombs reach the ADD before they reach its neighbours.
half    equ     (CORESIZE*3591/8000)        ;@range 1 .. CORESIZE-1 gcd 1 if mingap(0:half:32) >= CORESIZE/100 && inverse(half) > CORESIZE*2/5 && inverse(half) < CORESIZE*3/5
step    equ     (2*half)
; THROWS: before a bomb lands on the stone's own ADD, and turns it into a clear
throws  equ     (CORESIZE*1707/8000)        ;@range CORESIZE/8 .. CORESIZE/4
stream  equ     (CORESIZE*7651/8000)        ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
home1   equ     (CORESIZE*2905/8000)        ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
home2   equ     (CORESIZE*2263/8000)        ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
; SHIFTS: further sets of six processes for the stone, which the paper would otherwise starve
shifts  equ     2                           ;@range 1 .. 3

        org     start
start   spl     2, <CORESIZE*4/13           ; six processes copy six lines at once
        spl     1, <CORESIZE*9/13
origin  spl     1, pump+6
        mov.i   <origin, {first
        mov.i   <second, {second
first   spl     home1, <CORESIZE*7/13
i       for     shifts
        spl     *first, <CORESIZE*i/5
        rof
second  jmp     home2, head+6
pump    spl     #0, 0
throw   mov.i   rock, @lob
turn    add.ab  #step, lob
lob     mov.i   rock, }turn-(step*throws)
        djn.f   throw, <stream
rock    dat     half, >1
; CHECK's B-field is the copying pointer. Only when all six processes have kept step does it come
; to rest on the empty cell after the paper, and let them go round again. So a stunned copy dies.
head    spl     hop, <check
        mov.i   >check, }head
        mov.i   check+2, }head              ; empties the six cells after the new copy
check   jmz.f   head, 3
        dat     0, 0
        dat     0, 0
        end
