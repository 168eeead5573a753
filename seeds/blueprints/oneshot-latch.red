;redcode-94
;name Latching Oneshot
;author redbreed project
;strategy A find writes a SPL over the scan's jump, which opens the way to a forward clear
;assert 1
;@blueprint body oneshot-latch
;@fits CORESIZE >= 400
;@fits MAXPROCESSES >= 64
;@weight 26
;@quickscan 10

small   equ     (CORESIZE<2000)
large   equ     (CORESIZE>=2000)
; STEP is also how far past LOOK a SPL pass starts again, so it must clear the code.
step    equ     (small*28+large*30)         ;@range 13 .. CORESIZE/8
hop     equ     (small*15+large*15)         ;@range -CORESIZE/20 .. CORESIZE/20 if hop != 0
first   equ     (small*278+large*(CORESIZE*354/8000)) ;@range 1 .. CORESIZE-1
trail   equ     (small*253+large*(CORESIZE*4248/8000)) ;@range 1 .. CORESIZE-1
; FUSE: loops of SPL before the DAT passes
fuse    equ     (small*299+large*(CORESIZE*4000/8000)) ;@range CORESIZE/20 .. CORESIZE-1
tail    equ     (small*643+large*(CORESIZE*6686/8000)) ;@range 1 .. CORESIZE-1
skip    equ     (small*5+large*2)           ;@range 1 .. MAXLENGTH
apart   equ     (small*2+large*0)           ;@range 0 .. MAXLENGTH/4 if apart+13 <= step

        org     look
scan    add.f   stun, look
;@choice probe
look    seq.i   first+hop, }first
;@or
;|look    seq.i   first+hop, first
;@or
;|look    seq.i   }first+hop, first
;@or
;|look    seq.i   first+hop, {first
;@or
;|look    seq.i   first+hop, >first
;@end
        mov.i   stun, latch
;@choice trail-form
;|latch   djn.f   scan, {trail
;@or
latch   djn.f   scan, <trail
;@end
wipe    mov.i   stun, >look
        mov.i   stun, >look
;@choice rate
        mov.i   stun, >look
;@or
;@or
;|      mov.i   stun, >look
;|      mov.i   stun, >look
;@end
        djn.b   wipe, #fuse
; The one process that runs out the count changes the bomb, and dies.
        mov.i   kill, stun
;@choice kill-form
kill    dat     tail, stun+skip-look
;@or
;|kill    dat     <tail, stun+skip-look
;@end
        for     apart
        dat     0, 0
        rof
;@choice stun-form
stun    spl     #step, step
;@or
;|stun    spl     #step, {step
;@or
;|stun    spl     #step, <step
;@end
        end
