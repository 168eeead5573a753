;redcode-94
;name JMZ Scanner
;author redbreed project
;strategy Half-speed scan that drops SPL/JMP bombs, then a multipass clear
;assert 1
;@blueprint body jmz-scanner
;@fits CORESIZE >= 400
;@fits MAXPROCESSES >= 64
;@weight 4
;@quickscan 30

small   equ     (CORESIZE<2000)
large   equ     (CORESIZE>=2000)
third   equ     ((CORESIZE+1)/3)            ; the step of the commonest imps
step    equ     (small*476+large*(CORESIZE*7148/8000)) ;@range 1 .. CORESIZE-1 if gcd(step,CORESIZE) >= 4 && gcd(step,CORESIZE) <= 10 && mingap(0:step:24) >= CORESIZE/100
; FUSE: loops of SPL before the DAT passes
fuse    equ     (small*260+large*(CORESIZE*6073/8000)) ;@range CORESIZE/20 .. CORESIZE-30

        org     scan
gate    dat     0, CORESIZE/16
scan    add.ab  #step, look
look    jmz.f   scan, 0
        slt.ab  #snare+1-look, look
        jmp     again
        mov.i   snare, @look
        mov.i   stun, <look
        jmp     scan, >look
again   jmn.b   scan, look                  ; the pattern ends where it began
stun    spl     #0, 0
; The DJN stream burns down to PICK and turns it from the SPL to the DAT.
wipe    mov.i   @pick, >gate
        mov.i   @pick, >gate
pick    djn.f   wipe, {stall
kill    dat     <2*third, stall+3-gate
stall   spl     #fuse, stall+3-gate
snare   jmp     -1, 0
        end
