;redcode-94
;name CMP Carpet
;author redbreed project
;strategy Compares two near cells and carpets the span with SPL, then a multipass clear
;assert 1
;@blueprint body cmp-carpet
;@fits CORESIZE >= 400 && CORESIZE % 4 == 0
;@fits MAXPROCESSES >= 64
;@weight 8
;@quickscan 30

small   equ     (CORESIZE<2000)
large   equ     (CORESIZE>=2000)
third   equ     ((CORESIZE+1)/3)            ; the step of the commonest imps
step    equ     (small*772+large*(CORESIZE*3004/8000)) ;@range 1 .. CORESIZE-1 gcd 4
loops   equ     (small*174+large*(CORESIZE*2402/8000)) ;@range CORESIZE/20 .. CORESIZE/2
; FUSE: loops of SPL before the DAT passes
fuse    equ     (small*124+large*(CORESIZE*6336/8000)) ;@range CORESIZE/20 .. CORESIZE-30
hop     equ     (small*6+large*8)           ;@range 2 .. 18
last    equ     stall

        org     look
gate    dat     0, CORESIZE/16
scan    add.f   stun, look
; The A-field stays a multiple of 4, so no attack reaches the lines above.
look    seq.i   step, step-hop
        slt.a   #last+hop+3-look, look
tally   djn.b   scan, #loops
        mov.b   look, gate
        mov.ab  #(hop+4)/2, count
lay     mov.i   stun, >gate
        mov.i   stun, >gate
count   djn.b   lay, #0
        jmn.b   scan, tally
stun    spl     #step, #step
; The DJN stream burns down to PICK and turns it from the SPL to the DAT.
wipe    mov.i   @pick, >gate
        mov.i   @pick, >gate
pick    djn.f   wipe, {stall
kill    dat     <2*third, stall+3-gate
stall   spl     #fuse, stall+3-gate
        end
