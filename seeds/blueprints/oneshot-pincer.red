;redcode-94
;name Pincer Oneshot
;author redbreed project
;strategy Scans up and down the core at once, then clears onward from both places
;assert 1
;@blueprint body oneshot-pincer
;@fits CORESIZE >= 400
;@fits MAXPROCESSES >= 64
;@weight 14
;@quickscan 15

small   equ     (CORESIZE<2000)
large   equ     (CORESIZE>=2000)
; The steps are also how far from its pointer each SPL pass starts again.
up      equ     (small*14+large*15)         ;@range 12 .. CORESIZE/16
down    equ     (small*14+large*15)         ;@range 12 .. CORESIZE/16
first   equ     (small*40+large*120)        ;@range 1 .. CORESIZE-1
second  equ     (small*40+large*120)        ;@range 1 .. CORESIZE-1
trail   equ     (small*670+large*(CORESIZE*4248/8000)) ;@range 1 .. CORESIZE-1
; FUSE: loops of SPL before the DAT passes
fuse    equ     (small*504+large*(CORESIZE*5000/8000)) ;@range CORESIZE/20 .. CORESIZE-1
skip    equ     (small*10+large*3)          ;@range 1 .. MAXLENGTH
; REAR: the backward stream's pointer. Its distance from LOOK gives that stream a run-up.
rear    equ     (kill+1)

        org     look
scan    add.f   stun, look
;@choice probe
;|look    sne.i   -second, }first
;@or
;|look    sne.i   -second, first
;@or
look    sne.i   }-second, first
;@end
;@choice trail-form
;|      djn.f   scan, {trail
;@or
        djn.f   scan, <trail
;@or
;|      djn.f   scan, @look
;@end
        mov.a   look, rear
stun    spl     #-down, up
wipe    mov.i   stun, >look
        mov.i   stun, {rear
        djn.b   wipe, #fuse
; The one process that runs out the count changes the bomb, and dies.
        mov.i   kill, stun
kill    dat     look-skip-rear, rear+skip-look
        end
