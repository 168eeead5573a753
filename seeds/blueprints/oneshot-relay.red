;redcode-94
;name Relay Oneshot
;author redbreed project
;strategy Hands its find to a clear in which each pass names the bomb of the next
;assert 1
;@blueprint body oneshot-relay
;@fits CORESIZE >= 400
;@fits MAXPROCESSES >= 64
;@weight 22
;@quickscan 15

small   equ     (CORESIZE<2000)
large   equ     (CORESIZE>=2000)
step    equ     (small*41+large*28)         ;@range 1 .. CORESIZE-1
hop     equ     (small*14+large*12)         ;@range -CORESIZE/20 .. CORESIZE/20 if hop != 0
first   equ     (small*60+large*110)        ;@range 1 .. CORESIZE-1
trail   equ     (small*705+large*(CORESIZE*5900/8000)) ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
stream  equ     (small*675+large*(CORESIZE*1596/8000)) ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
gap     equ     (small*0+large*3)           ;@range 0 .. MAXLENGTH/8
apart   equ     (small*4+large*17)          ;@range 0 .. MAXLENGTH/3
skip    equ     (small*2+large*3)           ;@range 1 .. MAXLENGTH/2

        org     look
; A pass ends by copying its bomb over GATE, whose A-field selects the bomb.
gate    dat     stun-gate, 0
        for     gap
        dat     0, 0
        rof
;@choice passes
;|kill    dat     kill-gate, back+skip-gate
;|again   spl     #kill-gate, back+skip-gate
;|stun    spl     #again-gate, back+skip-gate
;@or
;|kill    dat     kill-gate, back+skip-gate
;|stun    spl     #kill-gate, back+skip-gate
;@or
kill    dat     stun-gate, back+skip-gate   ; SPL and DAT passes take turns
stun    spl     #kill-gate, back+skip-gate
;@end
wipe    mov.i   *gate, >gate
        mov.i   *gate, >gate
;@choice stream-form
back    djn.f   wipe, {stream
;@or
;|back    djn.f   wipe, <stream
;@or
;|back    jmp     wipe, {stream
;@end
        for     apart
        dat     0, 0
        rof
scan    add.f   pace, look
;@choice probe
look    sne.i   first+hop, }first
;@or
;|look    sne.i   first+hop, first
;@or
;|look    sne.i   }first+hop, first
;@end
        djn.f   scan, <trail
; The distance from GATE to LOOK gives the clear its run-up.
        mov.b   look, gate
        jmp     stun
pace    dat     step, step
        end
