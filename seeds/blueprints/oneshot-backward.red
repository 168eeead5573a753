;redcode-94
;name Backward Oneshot
;author redbreed project
;strategy Scans down the core, then clears backward from the find with SPL and DAT
;assert 1
;@blueprint body oneshot-backward
;@fits CORESIZE >= 400
;@fits MAXPROCESSES >= 64
;@weight 28
;@quickscan 10

small   equ     (CORESIZE<2000)
large   equ     (CORESIZE>=2000)
; STEP is also how far before LOOK a SPL pass starts again, so it must clear the code.
step    equ     (small*26+large*30)         ;@range 10 .. CORESIZE/8
hop     equ     (small*6+large*15)          ;@range -CORESIZE/20 .. CORESIZE/20 if hop != 0
first   equ     (small*114+large*130)       ;@range 1 .. CORESIZE-1
trail   equ     (small*749+large*(CORESIZE*299/8000)) ;@range 1 .. CORESIZE-1
; FUSE: loops of SPL before the DAT passes
fuse    equ     (small*706+large*(CORESIZE*7461/8000)) ;@range CORESIZE/20 .. CORESIZE-1
tail    equ     (small*726+large*(CORESIZE*2751/8000)) ;@range 1 .. CORESIZE-1
skip    equ     (small*2+large*2)           ;@range 0 .. MAXLENGTH
apart   equ     (small*0+large*17)          ;@range 0 .. MAXLENGTH/3 if apart+10 <= step

        org     look
;@choice stun-form
stun    spl     #-step, -step
;@or
;|stun    spl     #-step, {-step
;@or
;|stun    spl     #-step, <-step
;@end
wipe    mov.i   stun, <look
        mov.i   stun, <look
;@choice rate
        mov.i   stun, <look
;@or
;@end
        djn.b   wipe, #fuse
; The one process that runs out the count changes the bomb, and dies.
        mov.i   kill, stun
kill    dat     tail, stun-skip-look
        for     apart
        dat     0, 0
        rof
scan    add.f   stun, look
;@choice probe
look    sne.i   -first-hop, }-first
;@or
;|look    sne.i   -first-hop, -first
;@or
;|look    sne.i   {-first-hop, -first
;@or
;|look    sne.i   -first-hop, <-first
;@end
;@choice trail-form
        djn.f   scan, {trail
;@or
;|      djn.f   scan, <trail
;@or
;|      djn.f   scan, >trail
;@end
        jmp     stun, >look
        end
