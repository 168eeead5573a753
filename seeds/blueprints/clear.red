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
first   equ     (small*157+large*(CORESIZE*944/8000)) ;@range MAXLENGTH .. CORESIZE/4
gap     equ     (small*1+large*2)           ;@range 0 .. 8
skip    equ     (small*9+large*2)           ;@range 1 .. MAXLENGTH

        org     stun
; Each pass ends by overwriting GATE with its bomb, whose A-field names the next.
gate    dat     stun-gate, first
        for     gap
        dat     0, 0
        rof
        dat     kill-gate, back+skip-gate   ; in case the DJN reaches GATE first
kill    dat     kill-gate, back+skip-gate
stun    spl     #kill-gate, back+skip-gate
; Every line of the loop changes GATE, so an imp that lands there is broken.
wipe    mov.i   *gate, >gate
        mov.i   *gate, >gate
back    djn.f   wipe, >gate
        end
