;redcode-lp
;name Redbreed 1f76d5
;author redbreed
;strategy Score 171.48 +/- 3.29 against 26 warriors
;strategy (99% interval, 14854 rounds)
;strategy Evolved by redbreed, born in generation 71
;strategy Design: open-loop
;assert CORESIZE == 8000

;; body: open-loop
;; A paper for one process: a loop copies a line at each turn, and
;; attacks meanwhile.
;; Idea from Chip Wendell's Mice; bombing in the loop from inversed's
;; Digital Rain and
;; Roy van Rijn's The Collective, and scanning in it from inversed's
;; Infiltrator.

; OVER: cells beyond the paper's end that each copy takes along
over    equ     12
;; LEAD: the same for the first copy, which is the sooner at work the
;; shorter it is
lead    equ     0
step    equ     6551
;; FIRST, LATER: bombs that follow a stone's pointer, before and after
;; it moves
; KINDS: whether the later bombs are of a second kind
kinds   equ     0

count   mov     #last+1+over-count, last+1+lead-count
entry
loop
      mov     <count, {there
; A stone that adds its pointers to themselves needs no cell for a step.
stone   mov     {1538, {-201
;; The same ADD. Between its turns both its fields are 0, so scanners
;; that test for 0 pass over it.
      add     <0, >0
        jmn     loop, count
        spl     count, }-2746
; The copy runs only if its first line has arrived unharmed.
there jmz     step, *0
        for     kinds
        dat     {(CORESIZE+1)/3, *(CORESIZE+1)/3*2
        rof
;; A process that dies on this bomb spoils the pointers of the lines
;; after it.
sting equ     5
last  dat     <sting, <1

        for     147
        dat     0, 0
        rof

;; quickscan: quickscan-mul
;; Compares up to 37 places in 20 cycles, and bombs around the first
;; that is not empty.
;; One MUL decodes the place: the pointer times the table cell that the
;; jump selects.
;; Idea from the multiplying decoders of John Metcalf's Q^3 and David
;; Houston's Q^4.

next    equ     entry
quads   equ     6
duos    equ     4
hop     equ     166
rise    equ     6
fall    equ     7
volleys equ     30
jab     equ     12

;; The step must keep all places `near` apart, and clear of the warrior,
;; which `own` covers.
q_step  equ     5219
back    equ     2379    ; gives 1 when multiplied by step

;; A table cell d cells past the pointer holds d*step+1, and the pointer
;; holds back+1. Once that cell is decremented, it points to the very
;; place that it decodes to. So a scan can look through the cell, and
;; looking is what tells the decoder which of two pairs it was.
far     equ     ptr+back+1+(q_step+1)*
low     equ     ptr+(q_step+1)*
late    equ     ptr+(2*q_step+1)*

quickscan sne.i   far 7, far 7+hop
        seq.i   <cell7, low 7+hop
        jmp     decode, <far 7+jab
        sne.i   far 6, far 6+hop
        seq.i   <cell6, low 6+hop
        jmp     decode, {cell10
        sne.i   far 8, far 8+hop
        seq.i   <cell8, low 8+hop
        jmp     decode, }cell10
        for     quads > 3
        sne.i   far 9, far 9+hop
        seq.i   <cell9, low 9+hop
        jmp     decode, }decode
        rof
        for     quads > 4
        sne.i   far 10, far 10+hop
        seq.i   <cell10, low 10+hop
        djn.a   decode, {decode
        rof
        for     quads > 5
        sne.i   far 11, far 11+hop
        seq.i   <cell11, low 11+hop
        jmp     decode, {decode
        rof

;; This scan leaves the pointer one higher, which gives every table cell
;; a new place.
        seq.i   >ptr, ptr+back+1+hop
        jmp     pick, <ptr
        for     duos > 0
        seq.i   late 6, late 6+hop
        jmp     decode, {cell10
        rof
        for     duos > 1
        seq.i   late 8, late 8+hop
        jmp     decode, }cell10
        rof
        for     duos > 2
        seq.i   late 9, late 9+hop
        jmp     decode, }decode
        rof
        for     duos > 3
        seq.i   late 10, late 10+hop
        djn.a   decode, {decode
        rof
        for     duos > 4
        seq.i   late 11, late 11+hop
        jmp     decode, {decode
        rof
        jmz.f   next, late 7

decode  mul.b   *cell10, ptr
pick    sne.i   ptr+1-MAXLENGTH, @ptr
        add.ab  #hop, ptr
;; After the first bomb, the pointer's two fields fan out from the find,
;; nearest cells first.
ptr     mov.i   fan, back+1
        mov.ba  ptr, ptr
throw   add.f   fan, ptr
        mov.i   fan, *ptr
        mov.i   fan, @ptr
        djn.b   throw, #volleys
;; The table starts here. Any nearer to the pointer, and two of its
;; places would coincide.
; The A-fields of its last three cells lead the decoder to the others.
cell6   jmp     next, 6*q_step+1
cell7   dat.f   0, 7*q_step+1
cell8   dat.f   0, 8*q_step+1
cell9   dat.f   cell11, 9*q_step+1
cell10  dat.f   cell7, 10*q_step+1
cell11  dat.f   cell9, 11*q_step+1
fan     dat.f   >-fall, >rise
        end     quickscan
