;redcode-94
;name Wary Oneshot
;author redbreed project
;strategy Checks each find at the next cell, so that a lone bomb does not set off its clear.
;strategy An imp leaves as the clear begins, and may tie a round in which the clear dies.
;strategy Both ideas from inversed's King Cobra.
;assert 1
;@blueprint body oneshot-wary
;@fits CORESIZE >= 4000
;@fits MAXPROCESSES >= 64
;@weight 28
;@quickscan 90

step    equ     19                      ;@range 16 .. 40
hop     equ     10                      ;@range 7 .. step-6
apart   equ     1                       ;@range 1 .. 12
slack   equ     0                       ;@range 0 .. apart-1
; After about REACH cells the scan steps over its own code, by way of the empty cells above SCAN.
reach   equ     CORESIZE*3743/8000      ;@range CORESIZE/8 .. CORESIZE*3/4
first   equ     (-2-slack-reach/step*step)
; A stream of decrements starts LEAD cells ahead. When it has come round to KILL, the DATs begin.
lead    equ     CORESIZE*3512/8000      ;@range 40 .. CORESIZE/2
; Each SPL pass leaves out SPARED cells, in which the imp runs. A DAT pass leaves out SKIP.
spared  equ     CORESIZE*731/8000       ;@range CORESIZE/20 .. CORESIZE/4
skip    equ     3                       ;@range 1 .. 30
wipes   equ     2                       ;@range 1 .. 3

        org     look
gate    dat     0, 0
kill    dat     stun-kill, back+skip-gate
stun    spl     #lead, spared
wipe    mov.i   *kill, >gate
        for     wipes-1
        mov.i   *kill, >gate
        rof
back    djn.f   wipe, }stun
        for     apart
        dat     0, 0
        rof
scan    add.f   pace, look
look    seq.i   first+hop, first
;@choice check
        sne.i   {look, <look
;@or
;|      sne.i   }look, >look
;@end
;@choice trail
        djn.f   scan, @look
;@or
;|      djn.f   scan, *look
;@end
; The distance from GATE to LOOK gives the clear its run-up.
        mov.b   look, gate
        spl     stun, }CORESIZE*3091/8000 ;@free leave b-far
        mov.i   #CORESIZE/2, 1
pace    dat     step, step
        end
