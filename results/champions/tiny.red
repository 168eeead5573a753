;redcode-tiny
;name Redbreed f83350
;author redbreed
;strategy Score 164.61 against 40 warriors
;strategy (exact: every position, 60880 rounds)
;strategy Evolved by redbreed, born in generation 293
;strategy Design: open-silk
;assert CORESIZE == 800

;; quickscan: open-strikes
;; Fills the room that the rest leaves with blind strikes, spread evenly
;; round the core.
; Idea from the openings of evolved warriors on the tiny hill.

;; LEAD, TRAIL: the stretches after and before the warrior that are left
;; alone
; Strike i hits the places numbered near and far, of 2*n.

quickscan mov.i   {75, -29
        mov.i   {109, -341
        mov.i   {143, -307
        mov.i   {177, -63
        mov.i   {211, -239
        mov.i   {245, -205
        mov.i   {279, -171
        mov.i   {313, -137
        mov.i   {347, -103
        mov.i   {381, -279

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
        spl     1, }340
        rof
        for     (procs > 8)*(1-(procs-1)/4%2)
        mov.i   -1, #0
        rof
        for     (procs-1)/2%2
        spl     1, }115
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
silk    spl     @0, }140
        mov.i   }silk, >silk
        mov.i   >-393, {0
        mov.i   >-200, {-10
; The processes stay, and repeat the last lines.
back    equ     2
        djn.f   -back, {369
        end     quickscan
