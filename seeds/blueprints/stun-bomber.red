;redcode-94
;name Stun Bomber
;author redbreed project
;strategy Incendiary or SPL/JMP bombs, then a multipass clear
;assert 1
;@blueprint body stun-bomber
;@fits CORESIZE >= 400
;@fits MAXPROCESSES >= 64
;@weight 6

small   equ     (CORESIZE<2000)
large   equ     (CORESIZE>=2000)
third   equ     ((CORESIZE+1)/3)            ; the step of the commonest imps
step    equ     (small*345+large*(CORESIZE*5806/8000)) ;@range 1 .. CORESIZE-1 if gcd(step,CORESIZE) >= 2 && gcd(step,CORESIZE) <= 10 && mingap(0:step:24) >= CORESIZE/100
loops   equ     (small*32+large*(CORESIZE*203/8000)) ;@range CORESIZE/80 .. CORESIZE/4
phase   equ     (small*13+large*(-5))       ;@range -20 .. 20
hop     equ     (small*31+large*(CORESIZE*425/8000)) ;@range 4 .. CORESIZE/16
; FUSE: loops of SPL before the DAT passes
fuse    equ     (small*504+large*(CORESIZE*6000/8000)) ;@range CORESIZE/20 .. CORESIZE-30

        org     throw
gate    dat     0, CORESIZE/16
        dat     0, 0
throw   add.ab  #step, lob
        mov.i   fire, @lob
lob     mov.i   stun, *phase                ; lands where the first bomb's A-field points
        djn.b   throw, #loops
stun    spl     #0, 1-hop
; The DJN stream burns down to PICK and turns it from the SPL to the DAT.
wipe    mov.i   @pick, >gate
        mov.i   @pick, >gate
pick    djn.f   wipe, {stall
kill    dat     <2*third, stall+3-gate
stall   spl     #fuse, stall+3-gate
;@choice bomb
fire    mov.i   hop, >hop                   ; incendiary: spreads the SPL in front of itself
;@or
;|fire    jmp     -1, 0
;@end
        end
