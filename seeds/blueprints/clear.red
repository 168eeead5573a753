;redcode-94
;name Clear
;author redbreed project
;strategy Multipass core clear, SPL and then DAT, behind an imp gate
;assert 1
;@blueprint body clear
;@fits CORESIZE >= 400
;@weight 4
;@pairs

small   equ     (CORESIZE<2000)
large   equ     (CORESIZE>=2000)
third   equ     ((CORESIZE+1)/3)            ; the step of the commonest imps
first   equ     (small*78+large*(CORESIZE*448/8000)) ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
gap     equ     (small*4+large*2)           ;@range 1 .. 8
; FUSE: loops of SPL before the DAT passes
fuse    equ     (small*549+large*(CORESIZE*5959/8000)) ;@range CORESIZE/20 .. CORESIZE-30

        org     stun
gate    dat     0, first
        for     gap
        dat     0, 0
        rof
stun    spl     #0, 0
; The DJN stream burns down to PICK and turns it from the SPL to the DAT.
wipe    mov.i   @pick, >gate
        mov.i   @pick, >gate
pick    djn.f   wipe, {stall
kill    dat     <2*third, stall+3-gate
stall   spl     #fuse, stall+3-gate
        end
