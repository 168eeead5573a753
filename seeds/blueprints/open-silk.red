;redcode-94
;name Open silk
;author redbreed project
;strategy A paper whose processes run in step: each pair of lines splits first and copies after.
;strategy Idea from Juha Pohjalainen's silk; the line that aims itself from bvowk's evolved papers.
;assert 1
;@blueprint body open-silk
;@fits CORESIZE >= 200 && MAXLENGTH >= 10 && MAXPROCESSES >= 32
;@open
;@boots
;@pairs
;@weight 20
;@quickscan 100

engines equ     2                       ;@range 1 .. 3
; SWEEPS: lines that move their own A-field, and so hit another place each time that they run
sweeps  equ     0                       ;@range 0 .. 1
hits    equ     1                       ;@range 0 .. 3
extras  equ     0                       ;@oneof 0 0 0 0 0 0 0 0 0 1
; SPARE: processes beyond one for each line
spare   equ     0                       ;@range -2 .. 1
;@choice ending
tail    equ     1
;@or
;|tail  equ     2
;@or
;|tail  equ     2
;@end
procs   equ     (2*engines+sweeps+hits+extras+tail+spare)

; The launcher spells procs-1 in binary. A SPL doubles the processes, and a MOV does so for all but one.
        for     procs > 8
        spl     1, <CORESIZE/2          ;@free launch8 b-far
        rof
        for     (procs-1)/4%2
        spl     1, <CORESIZE/3          ;@free launch4 b-far
        rof
        for     (procs > 8)*(1-(procs-1)/4%2)
        mov.i   -1, #0
        rof
        for     (procs-1)/2%2
        spl     1, <CORESIZE/4          ;@free launch2 b-far
        rof
        for     (procs > 4)*(1-(procs-1)/2%2)
        mov.i   -1, #0
        rof
        for     (procs-1)%2
        spl     1, <CORESIZE/5          ;@free launch1 b-far
        rof
        for     (procs > 2)*(procs%2)
        mov.i   -1, #0
        rof
;@choice boot
;@or
;|away  equ     CORESIZE/2              ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
;|      mov.i   <twin, {twin
;|twin  spl     away, procs+1
;@end
        for     engines > 2
        spl     @0, >CORESIZE/7         ;@free step3 b-far
        mov.i   }-1, >-1
        rof
        for     engines > 1
        spl     @0, >CORESIZE/11        ;@free step2 b-far
        mov.i   }-1, >-1
        rof
silk    spl     @0, >CORESIZE/13        ;@free step1 b-far
        mov.i   }silk, >silk
        nop     0, 0                    ;@free extra line times extras
;@choice sweep
        mov.i   >CORESIZE/8, {0         ;@free sweep a-far times sweeps
;@or
; This sweep starts just behind the paper, and moves away from it.
;|behind equ    1                       ;@range 1 .. 4
;|      for     sweeps
;|      mov.i   >-(2*engines+extras+behind), {0
;|      rof
;@end
        mov.i   <CORESIZE/6, {CORESIZE/9 ;@free hit a-hit b-hit times hits
;@choice ending
; The processes stay, and repeat the last lines.
back    equ     1                       ;@range 1 .. sweeps+hits+extras+1
        djn.f   -back, <CORESIZE/17     ;@free stream b-far
;@or
; A mirrored copy uses the pointer that the last pair left at the end of the paper.
;|step0 equ     CORESIZE/19             ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
;|      mov.i   {silk, {1
;|      djn.f   step0, <CORESIZE/17     ;@free stream b-far
;@or
; The processes clear the core with a bomb.
;|      mov.i   1, >CORESIZE/19         ;@free wipe b-hit
;|      dat     <CORESIZE/17, <1        ;@free bomb a b
;@end
        end
