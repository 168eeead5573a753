;redcode-tiny
;name Redbreed c153f3
;author redbreed
;strategy Score 163.40 +/- 1.72 against 40 warriors
;strategy (99% interval, 40160 rounds)
;strategy Evolved by redbreed, born in generation 82
;strategy Has the design of Snufkin by John Metcalf
;strategy Design: open-silk
;assert CORESIZE == 800

;; quickscan: open-strikes
;; Fills the room that the rest leaves with blind strikes, spread evenly
;; round the core.
; Idea from the openings of evolved warriors on the tiny hill.

room    equ     10
idle    equ     0
n       equ     (room-idle)
;; LEAD, TRAIL: the stretches after and before the warrior that are left
;; alone
lead    equ     75
trail   equ     25
span    equ     (CORESIZE-lead-trail)
; Strike i hits the places numbered near and far, of 2*n.
near    equ     (i-1)
far     equ     (i-1+n)

quickscan i       for     n
        mov.i {lead+span*near/(2*n)+quickscan,\
                 lead+span*far/(2*n)+quickscan
        rof

;; body: open-silk
;; A paper whose processes run in step: each pair of lines splits first
;; and copies after.
;; Idea from Juha Pohjalainen's silk; the line that aims itself from
;; bvowk's evolved papers.

engines equ     2
;; SWEEPS: lines that move their own A-field, and so hit another place
;; each time that they run
sweeps  equ     1
hits    equ     1
extras  equ     0
; SPARE: processes beyond one for each line
spare   equ     0
tail    equ     1
procs   equ     (2*engines+sweeps+hits+extras+tail+spare)

;; The launcher spells procs-1 in binary. A SPL doubles the processes,
;; and a MOV does so for all but one.
        for     procs > 8
        spl     1, }-358
        rof
        for     (procs-1)/4%2
        spl     1, {-295
        rof
        for     (procs > 8)*(1-(procs-1)/4%2)
        mov.i   -1, #0
        rof
        for     (procs-1)/2%2
        spl     1, }322
        rof
        for     (procs > 4)*(1-(procs-1)/2%2)
        mov.i   -1, #0
        rof
        for     (procs-1)%2
        spl     1, {258
        rof
        for     (procs > 2)*(procs%2)
        mov.i   -1, #0
        rof
        for     engines > 2
        spl     @0, >-70
        mov.i   }-1, >-1
        rof
        for     engines > 1
        spl     @0, }-313
        mov.i   }-1, >-1
        rof
silk    spl     @0, {140
        mov.i   }silk, >silk
        mov.i   >-394, {0
        mov.i   >-196, {-10
; The processes stay, and repeat the last lines.
back    equ     2
        djn.f   -back, {-53
        end     quickscan
