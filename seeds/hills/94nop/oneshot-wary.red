;redcode-94nop
;name Oneshot Wary
;author redbreed project
;strategy Checks each find at the next cell, and launches an imp as its clear begins.
;strategy Both ideas from inversed's King Cobra.
;recipe body=oneshot-wary:step=19,hop=10,apart=1,slack=0,reach=3743,
;recipe+ lead=3512,spared=731,skip=3,wipes=2,check=0,trail=0
;recipe boot=boot-loop:away=6035,burst=3,pointer=0
;recipe quickscan=quickscan-mul:quads=6,duos=5,hop=103,rise=7,fall=7,
;recipe+ volleys=16,jab=2,step=7221,order=0,order.2=0
;recipe layout:order=25,fill=100,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 8000

;; quickscan: quickscan-mul
;; Compares up to 37 places in 20 cycles, and bombs around the first
;; that is not empty.
;; One MUL decodes the place: the pointer times the table cell that the
;; jump selects.
;; Idea from the multiplying decoders of John Metcalf's Q^3 and David
;; Houston's Q^4.

next    equ     from+2
quads   equ     6
duos    equ     5
q_hop   equ     103
rise    equ     7
fall    equ     7
volleys equ     16
jab     equ     2

;; The step must keep all places `near` apart, and clear of the warrior,
;; which `own` covers.
q_step  equ     7221
q_back  equ     1181    ; gives 1 when multiplied by step

;; A table cell d cells past the pointer holds d*step+1, and the pointer
;; holds back+1. Once that cell is decremented, it points to the very
;; place that it decodes to. So a scan can look through the cell, and
;; looking is what tells the decoder which of two pairs it was.
far     equ     ptr+q_back+1+(q_step+1)*
low     equ     ptr+(q_step+1)*
late    equ     ptr+(2*q_step+1)*

quickscan sne.i   far 7, far 7+q_hop
        seq.i   <cell7, low 7+q_hop
        jmp     decode, <far 7+jab
        sne.i   far 6, far 6+q_hop
        seq.i   <cell6, low 6+q_hop
        jmp     decode, {cell10
        sne.i   far 8, far 8+q_hop
        seq.i   <cell8, low 8+q_hop
        jmp     decode, }cell10
        for     quads > 3
        sne.i   far 9, far 9+q_hop
        seq.i   <cell9, low 9+q_hop
        jmp     decode, }decode
        rof
        for     quads > 4
        sne.i   far 10, far 10+q_hop
        seq.i   <cell10, low 10+q_hop
        djn.a   decode, {decode
        rof
        for     quads > 5
        sne.i   far 11, far 11+q_hop
        seq.i   <cell11, low 11+q_hop
        jmp     decode, {decode
        rof

;; This scan leaves the pointer one higher, which gives every table cell
;; a new place.
        seq.i   >ptr, ptr+q_back+1+q_hop
        jmp     pick, <ptr
        for     duos > 0
        seq.i   late 6, late 6+q_hop
        jmp     decode, {cell10
        rof
        for     duos > 1
        seq.i   late 8, late 8+q_hop
        jmp     decode, }cell10
        rof
        for     duos > 2
        seq.i   late 9, late 9+q_hop
        jmp     decode, }decode
        rof
        for     duos > 3
        seq.i   late 10, late 10+q_hop
        djn.a   decode, {decode
        rof
        for     duos > 4
        seq.i   late 11, late 11+q_hop
        jmp     decode, {decode
        rof
        jmz.f   next, late 7

decode  mul.b   *cell10, ptr
pick    sne.i   ptr+1-MAXLENGTH, @ptr
        add.ab  #q_hop, ptr
;; After the first bomb, the pointer's two fields fan out from the find,
;; nearest cells first.
ptr     mov.i   fan, q_back+1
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

        for     27
        dat     0, 0
        rof

;; body: oneshot-wary
;; Checks each find at the next cell, so that a lone bomb does not set
;; off its clear.
;; An imp leaves as the clear begins, and may tie a round in which the
;; clear dies.
; Both ideas from inversed's King Cobra.

step    equ     19
hop     equ     10
apart   equ     1
slack   equ     0
;; After about REACH cells the scan steps over its own code, by way of
;; the empty cells above SCAN.
reach   equ     3743
first   equ     (-2-slack-reach/step*step)
;; A stream of decrements starts LEAD cells ahead. When it has come
;; round to KILL, the DATs begin.
lead    equ     3512
;; Each SPL pass leaves out SPARED cells, in which the imp runs. A DAT
;; pass leaves out SKIP.
spared  equ     731
skip    equ     3
wipes   equ     2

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
        sne.i   {look, <look
        djn.f   scan, @look
; The distance from GATE to LOOK gives the clear its run-up.
        mov.b   look, gate
        spl     stun, }CORESIZE*3091/8000
        mov.i   #CORESIZE/2, 1
pace    dat     step, step

        for     3
        dat     0, 0
        rof

;; boot: boot-loop
;; Copies a body of any length away from the rest of the warrior, in few
;; instructions.
;; It can wipe its pointer afterwards, so that nothing left behind leads
;; to the copy.

source  equ     gate
size    equ     15
away    equ     6035
burst   equ     3

from    dat     #0, #source+size
to      dat     #0, #source+away+size
; What does not fill a whole turn of the loop goes first.
        for     size%burst
        mov     <from, <to
        rof
        for     size >= burst
        for     burst
        mov     <from, <to
        rof
        djn     -burst, #size/burst
        rof
        jmp     look+away
        end     quickscan
