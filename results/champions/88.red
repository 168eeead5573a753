;redcode
;name Redbreed bc64a0
;author redbreed
;strategy Score 154.76 +/- 2.10 against 31 warriors
;strategy (99% interval, 22165 rounds)
;strategy Evolved by redbreed, born in generation 147
;strategy Design: open-loop
;assert CORESIZE == 8000

;; boot: boot-unrolled
; Copies a body away from the rest of the warrior at one cell a cycle.

source  equ     count
head    equ     11
hole    equ     0
size    equ     11
away    equ     7768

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
over    equ     13
;; LEAD: the same for the first copy, which is the sooner at work the
;; shorter it is
lead    equ     10
step    equ     5224
;; FIRST, LATER: bombs that follow a stone's pointer, before and after
;; it moves
; KINDS: whether the later bombs are of a second kind
kinds   equ     1
second  equ     (last+kinds*(there+1-last))

count   mov     #last+1+over-count, last+1+lead-count
pace  equ     4442
entry
;; A scan holds each copy up until it finds something. The loop then
;; wipes the find as it copies.
      add     #pace, probe
        mov     last, <probe
probe   jmz     entry, <-3561
loop
        mov     <count, <there
        mov     second, <probe
        jmn     loop, count
        spl     count, <3630
; The copy runs only if its first line has arrived unharmed.
there   jmz     @0, step
        for     kinds
        dat     <(CORESIZE+1)/3, <(CORESIZE+1)/3*2
        rof
last    dat     <-3999, <-10

;; quickscan: quickscan-88
;; Compares evenly spread pairs of places, and bombs around the first
;; find.
;; The pointer keeps up with the scans, so the decoder has only four
;; cases.
; Idea from the quickscan of Paul Kline's QuickFreeze.

next    equ     boot
rows    equ     2
rise    equ     7
fall    equ     7
volleys equ     12
jab     equ     2
q_step  equ     5113

q_first equ     ptr+q_step*(8*row-7)
quickscan row     for     rows
        for     row > 1
        add     #8*q_step, ptr
        rof
        cmp     q_first, q_first+q_step
        jmp     pick, <q_first+jab
        cmp     q_first+2*q_step, q_first+3*q_step
        jmp     one, <q_first+2*q_step+jab
        cmp     q_first+4*q_step, q_first+5*q_step
        jmp     two, <q_first+4*q_step+jab
        cmp     q_first+6*q_step, q_first+7*q_step
        jmp     three, <q_first+6*q_step+jab
        rof
        jmp     next

three   add     #2*q_step, ptr
two     add     #2*q_step, ptr
one     add     #2*q_step, ptr
pick    jmn     ptr, @ptr
        add     #q_step, ptr
;; After the first bomb, two pointers fan out from the find. The second
;; is the bomb itself.
ptr     mov     bomb, q_step
        add     ptr, bomb
throw   sub     #fall, bomb
        mov     bomb, @bomb
        add     #rise, ptr
        mov     bomb, @ptr
        djn     throw, #volleys
        jmp     next
bomb    dat     #0, #ptr-bomb
        end     quickscan
