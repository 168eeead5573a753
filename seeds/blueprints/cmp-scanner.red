;redcode-94
;name CMP Scanner
;author redbreed project
;strategy Compares two cells and stuns both, then a multipass clear
;assert 1
;@blueprint body cmp-scanner
;@fits CORESIZE >= 400 && CORESIZE % 4 == 0
;@fits MAXPROCESSES >= 64
;@weight 6
;@quickscan 30

small   equ     (CORESIZE<2000)
large   equ     (CORESIZE>=2000)
third   equ     ((CORESIZE+1)/3)            ; the step of the commonest imps
step    equ     (small*388+large*(CORESIZE*7644/8000)) ;@range 1 .. CORESIZE-1 gcd 4
loops   equ     (small*235+large*(CORESIZE*1659/8000)) ;@range CORESIZE/20 .. CORESIZE/2
; FUSE: loops of SPL before the DAT passes
fuse    equ     (small*558+large*(CORESIZE*5202/8000)) ;@range CORESIZE/20 .. CORESIZE-30
hop     equ     (small*8+large*26)          ;@range 4 .. CORESIZE/40

        org     look
gate    dat     0, CORESIZE/16
scan    add.f   stun, look
; The A-field stays a multiple of 4, so no attack reaches the lines above.
look    seq.i   step, step-hop
        slt.a   #last+hop+3-look, look
tally   djn.b   scan, #loops
;@choice bomb
;|      mov.i   spark, *look
;|      mov.i   last, @look
;@or
        mov.i   last, *look
        mov.i   spark, {look
        mov.i   last, @look
        mov.i   spark, <look
        nop     }look, >look
;@end
        jmn.b   scan, tally
stun    spl     #step, #step
; The DJN stream burns down to PICK and turns it from the SPL to the DAT.
wipe    mov.i   @pick, >gate
        mov.i   @pick, >gate
pick    djn.f   wipe, {stall
kill    dat     <2*third, stall+3-gate
stall   spl     #fuse, stall+3-gate
spark   spl     #0, 1-hop
;@choice bomb
;|last    mov.i   hop, >hop                   ; incendiary: spreads the SPL in front of itself
;@or
last    jmp     -1, 0
;@end
        end
