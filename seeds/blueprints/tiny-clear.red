;redcode-94
;name Tiny Clear
;author redbreed project
;strategy A volley, then a multipass clear too small for most scanners to meet
;assert 1
;@blueprint body tiny-clear
;@fits CORESIZE >= 400 && CORESIZE < 2000
;@fits MAXPROCESSES >= 64
;@weight 25
;@quickscan 5

; VOLLEY: opening lines that each bomb one cell and mark another
volley  equ     5                           ;@range 0 .. MAXLENGTH-14
near    equ     (CORESIZE*417/800)          ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
far     equ     (CORESIZE*597/800)          ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
space   equ     23                          ;@range -CORESIZE/10 .. CORESIZE/10
first   equ     (CORESIZE*40/800)           ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
mark    equ     (CORESIZE*410/800)          ;@range 1 .. CORESIZE-1
tail    equ     (CORESIZE*556/800)          ;@range 1 .. CORESIZE-1
skip    equ     27                          ;@range 1 .. 2*MAXLENGTH
gap     equ     2                           ;@range 0 .. 5
; FUSE: loops of SPL before the DAT passes
fuse    equ     (CORESIZE*500/800)          ;@range CORESIZE/20 .. CORESIZE-30

        org     start
gate    dat     0, first
        for     gap
        dat     0, 0
        rof
;@choice mark-form
;|stun    spl     #0, <mark
;@or
stun    spl     #0, {mark
;@or
;|stun    spl     #0, $mark
;@end
wipe    mov.i   @pick, >gate
;@choice rate
        mov.i   @pick, >gate
;@or
;|      mov.i   @pick, >gate
;|      mov.i   @pick, >gate
;@or
;@end
; The DJN stream burns down to PICK and turns it from the SPL to the DAT.
pick    djn.f   wipe, {stall
;@choice kill-form
;|kill    dat     $tail, stall+1-gate
;@or
;|kill    dat     <tail, stall+1-gate
;@or
kill    dat     >tail, stall+1-gate
;@end
stall   spl     #fuse, stall+skip-gate
start
shot    for     volley
        mov.i   {near+(shot*space), far+(shot*space)
        rof
        jmp     stun, <near
        end
