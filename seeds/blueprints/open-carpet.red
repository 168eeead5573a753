;redcode-94
;name Open carpet scanner
;author redbreed project
;strategy Compares pairs of cells, covers each find with a carpet of SPLs, and in the end clears.
;strategy Idea from Stefan Strack's Agony.
;assert 1
;@blueprint body open-carpet
;@fits CORESIZE >= 400 && MAXLENGTH >= 20 && MAXPROCESSES >= 16
;@open
;@weight 20
;@quickscan 30

step    equ     CORESIZE*3/8+7          ;@range 1 .. CORESIZE-1 if gcd(step,CORESIZE) <= 5 && mingap(0:step:40) >= CORESIZE/200
hop     equ     7                       ;@range 4 .. 14
first   equ     MAXLENGTH*2             ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
; LEAD: from the gate down to the code. A carpet begins that far before the lower place.
lead    equ     3                       ;@range 2 .. 10
; BEYOND: how far a carpet reaches past the upper place
beyond  equ     3                       ;@range -2 .. 6
lays    equ     2                       ;@range 2 .. 4
wipes   equ     2                       ;@range 1 .. 3
; SKIP: from the clear to where a new pass begins
skip    equ     2                       ;@range 1 .. 4
loops   equ     CORESIZE/2              ;@range CORESIZE/8 .. CORESIZE-1
gate    equ     (look-lead)
laps    equ     ((lead+hop+beyond+lays-1)/lays)

;@choice probes
look    sne.i   first+hop, first
        add.f   pace, look
        seq.i   *look, @look
;@or
;|look  seq.i   first+hop, first
;@end
        jmp     found
scan    add.f   pace, look
        djn.b   look, #loops
;@choice ending
pace    spl     #step, #step
        for     wipes
        mov.i   kill, >gate
        rof
;@choice back
        jmp     pace+1, <gate-1
;@or
;|      djn.f   pace+1, >gate
;@end
kill    dat     <(CORESIZE+1)/3, kill+skip-gate ;@free kill a
;@or
; The bomb lands on the gate after each pass, and names the bomb of the next.
;|      mov.a   #stun-gate, gate
;|pace  spl     #step, #step
;|      for     wipes
;|      mov.i   *gate, >gate
;|      rof
;|      jmp     pace+1, <gate-1
;|kill  dat     kill-gate, stun+skip-gate
;|stun  spl     #kill-gate, stun+skip-gate
;@or
; The scan goes on, with carpets of DATs.
;|      mov.i   kill, bomb
;|      jmp     look
;|pace  spl     #step, #step
;|kill  dat     0, 0                    ;@free kill a-mode b-mode
;@or
; One process clears, so this ending needs no SPL.
;|clear mov.i   kill, >gate
;|      mov.i   kill, >gate
;|      jmp     clear, <gate-1
;|kill  dat     <(CORESIZE+1)/3, kill+skip-gate ;@free kill a
;|pace  dat     #step, #step
;@end
found   slt.a   #bomb+lead+hop+2-look, look
        jmp     scan
        mov.b   look, gate
        mov.ab  #laps, count
lay     mov.i   bomb, >gate
        for     lays-1
        mov.i   bomb, >gate
        rof
count   djn.b   lay, #0
        jmp     scan
;@choice carpet
bomb    spl     #0, 0                   ;@free bomb a-number b
;@or
;|bomb  dat     }1, >1                  ;@free fatal a b
;@end
        end
