;redcode-94nop
;name Redbreed d70057
;author redbreed
;strategy Score 149.46 +/- 1.95 against 54 warriors
;strategy (99% interval, 25002 rounds)
;strategy Evolved by redbreed, born in generation 140
;strategy Design: open-loop
;assert CORESIZE == 8000

;; quickscan: quickscan-mul
;; Compares up to 37 places in 20 cycles, and bombs around the first
;; that is not empty.
;; One MUL decodes the place: the pointer times the table cell that the
;; jump selects.
;; Idea from the multiplying decoders of John Metcalf's Q^3 and David
;; Houston's Q^4.

next    equ     boot
quads   equ     3
duos    equ     2
hop     equ     103
rise    equ     7
fall    equ     7
volleys equ     16
jab     equ     2

;; The step must keep all places `near` apart, and clear of the warrior,
;; which `own` covers.
q_step  equ     5391
back    equ     1711    ; gives 1 when multiplied by step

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

        for     28
        dat     0, 0
        rof

;; boot: boot-unrolled
; Copies a body away from the rest of the warrior at one cell a cycle.

source  equ     count
head    equ     10
hole    equ     0
size    equ     10
away    equ     3011

boot i       for     head
        mov     source+i-1, source+away+i-1
        rof
j       for     size-head-hole
        mov     source+size-j, source+away+size-j
        rof
        jmp     entry+away

;; body: open-loop
;; A paper for one process: a loop copies a line at each turn, and
;; attacks meanwhile.
;; Idea from Chip Wendell's Mice; bombing in the loop from inversed's
;; Digital Rain and
;; Roy van Rijn's The Collective, and scanning in it from inversed's
;; Infiltrator.

; OVER: cells beyond the paper's end that each copy takes along
over    equ     16
;; LEAD: the same for the first copy, which is the sooner at work the
;; shorter it is
lead    equ     0
step    equ     3958
;; FIRST, LATER: bombs that follow a stone's pointer, before and after
;; it moves
; KINDS: whether the later bombs are of a second kind
kinds   equ     0
second  equ     (last+kinds*(there+1-last))

count mov     #last+1+over-count, #last+1+lead-count
entry
loop
        mov     <count, <there
; A stone that adds its pointers to themselves needs no cell for a step.
        mov     last, }stone
stone   mov     <-2666, }-3378
;; The same ADD. Between its turns both its fields are 0, so scanners
;; that test for 0 pass over it.
      add     <0, >0
        mov     second, <stone
        jmn     loop, count
        spl     >count, >-928
; The copy runs only if its first line has arrived unharmed.
there   jmz     @0, step
        for     kinds
        dat     (CORESIZE+1)/3, (CORESIZE+1)/3*2
        rof
;; A process that dies on this bomb spoils the pointers of the lines
;; after it.
sting equ     7
last  dat     <sting, <1
        end     quickscan
