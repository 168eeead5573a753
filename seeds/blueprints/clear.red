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
first   equ     (small*137+large*(CORESIZE*1823/8000)) ;@range MAXLENGTH .. CORESIZE/4
gap     equ     3                           ;@range 1 .. 8
skip    equ     (small*4+large*46)          ;@range 1 .. MAXLENGTH

        org     stun
gate    dat     first, 0
        for     gap
        dat     0, 0
        rof
kill    dat     pick+skip-gate, <third
; The first pass ends by copying this bomb over GATE, which leads the next copy to PICK.
stun    spl     #pick-gate, kill-pick
; An imp that lands on GATE sets the pointer to 0, and so takes the next blow itself.
wipe    mov.i   @pick, }gate
        mov.i   @pick, }gate
        djn.f   wipe, }gate
pick    dat     0, stun
        end
