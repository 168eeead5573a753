;redcode-94
;name Open imp
;author redbreed project
;strategy An imp ring or spiral, whose processes take turns at a jump that moves on each time.
;strategy Idea from Anders Ivner's imp rings.
;assert 1
;@blueprint body open-imp
;@fits CORESIZE >= 200 && MAXLENGTH >= 12 && MAXPROCESSES >= 8
;@open
;@pairs
;@weight 3
;@quickscan 90

points  equ     3                       ;@oneof 3 3 3 7 11 13 if 2*points <= MAXPROCESSES
stride  equ     (CORESIZE+1)/3          ;@inverse points
procs   equ     4                       ;@range points .. 16 if 2*procs <= MAXPROCESSES
hits    equ     0                       ;@oneof 0 0 0 1 2

; The launcher spells procs-1 in binary. A SPL doubles the processes, and a MOV does so for all but one.
        for     procs > 8
        spl     1, <CORESIZE/2          ;@free launch8 b-far
        rof
        for     (procs-1)/4%2
        spl     1, <CORESIZE/3          ;@free launch4 b-far
        rof
        for     (procs > 8)*(1-(procs-1)/4%2)
        mov     -1, 0
        rof
        for     (procs-1)/2%2
        spl     1, <CORESIZE/4          ;@free launch2 b-far
        rof
        for     (procs > 4)*(1-(procs-1)/2%2)
        mov     -1, 0
        rof
        for     (procs-1)%2
        spl     1, <CORESIZE/5          ;@free launch1 b-far
        rof
        for     procs%2
        mov     -1, 0
        rof
        spl     2, <CORESIZE/6          ;@free fork b-far
vault   jmp     imp, <CORESIZE/7        ;@free vault b-far
        add     lift, vault
; The processes that have moved the jump attack, and then die.
        mov     <CORESIZE/8, <CORESIZE/9 ;@free hit a-hit b-hit times hits
lift    dat     #stride, #0
;@choice imp
imp     mov     0, stride
;@or
; This is no free line, which would lose its .I under '88 and then move a number, not itself.
;|path  equ     CORESIZE/10             ;@range 0 .. CORESIZE-1
;|imp   mov.i   #path, stride
;@or
;|imp   mov.i   #stride, *0
;@end
        end
