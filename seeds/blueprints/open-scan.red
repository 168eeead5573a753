;redcode-94
;name Open one-shot
;author redbreed project
;strategy Scans until its first find, and then clears the core from there with SPL and with DAT.
;assert 1
;@blueprint body open-scan
;@fits CORESIZE >= 200 && MAXLENGTH >= 14 && MAXPROCESSES >= 16
;@open
;@weight 15
;@quickscan 40

;@choice stride
step    equ     MAXLENGTH/2+3           ;@range -MAXLENGTH*2 .. MAXLENGTH*2 if step
;@or
;|step  equ     CORESIZE/7              ;@range 1 .. CORESIZE-1
;@end
hop     equ     12                      ;@range -20 .. 20 if hop
first   equ     MAXLENGTH*2             ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
; GAP: from the gate to the code. SKIP: from the clear to where a new pass begins.
gap     equ     1                       ;@range 0 .. 4
skip    equ     3                       ;@range 1 .. 20
wipes   equ     2                       ;@range 1 .. 3
extras  equ     0                       ;@oneof 0 0 0 0 0 0 0 0 0 1
apart   equ     0                       ;@range 0 .. MAXLENGTH/5

        org     look
; A pass ends by copying its bomb over GATE, whose A-field selects the bomb.
gate    dat     stun-gate, 0
        for     gap
        dat     0, 0
        rof
;@choice passes
idle    equ     0
kill    dat     stun-gate, back+skip-gate
stun    spl     #kill-gate, back+skip-gate
;@or
;|idle  equ     0
;|kill  dat     kill-gate, back+skip-gate
;|stun  spl     #kill-gate, back+skip-gate
;@or
;|idle  equ     0
;|kill  dat     kill-gate, back+skip-gate
;|again spl     #kill-gate, back+skip-gate
;|stun  spl     #again-gate, back+skip-gate
;@or
; Every pass lays DATs, and the clear begins one line further on.
;|idle  equ     1
;|stun  dat     stun-gate, back+skip-gate
;@end
        for     wipes
        mov.i   *gate, >gate
        rof
        mov.i   0, 0                    ;@free extra line times extras
back    djn.f   stun+1, {CORESIZE/5     ;@free stream modifier b-far
        for     apart
        dat     0, 0
        rof
scan    add.f   pace, look
;@choice probe
look    sne.i   first+hop, }first       ;@free look b-mode
        djn.f   scan, <CORESIZE*3/4     ;@free trail b-far
;@or
;|look  sne.i   }first+hop, first       ;@free look b-mode
;|      djn.f   scan, <CORESIZE*3/4     ;@free trail b-far
;@or
; Two comparisons share one jump, so four places take five cycles.
;|look  sne.i   first+hop, first
;|      add.f   pace, look
;|      sne.i   *look, @look
;|      djn.f   scan, <CORESIZE*3/4     ;@free trail b-far
;@end
; The distance from GATE to LOOK gives the clear its run-up.
        mov.b   look, gate
        jmp     stun+idle, <CORESIZE/3  ;@free leave b-far
pace    dat     step, step
        end
