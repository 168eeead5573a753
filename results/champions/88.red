;redcode
;name Redbreed 0b8a1d
;author redbreed
;strategy Score 136.24 +/- 10.09 against 31 warriors
;strategy (99% interval, 930 rounds)
;strategy Evolved by redbreed, born in generation 253
;strategy Design: open-loop
;assert CORESIZE == 8000

;; boot: boot-unrolled
; Copies a body away from the rest of the warrior at one cell a cycle.

source  equ     count
head    equ     9
hole    equ     0
size    equ     9
away    equ     3010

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
over    equ     10
step    equ     7645
;; FIRST, LATER: bombs that follow a stone's pointer, before and after
;; it moves

count   mov     #last+1+over-count, last+1-count
entry
;; A scan holds each copy up until it finds something. The loop then
;; wipes the find as it copies.
loop
        mov     <count, <there
; A stone that adds its pointers to themselves needs no cell for a step.
        mov     last, <stone
stone   mov     <842, <175
        add     stone, stone
; A stone that steps by the fields of the last line.
        jmn     loop, count
        spl     count, 1418
; The copy runs only if its first line has arrived unharmed.
there   jmz     @0, step
;; A process that dies on this bomb spoils the pointers of the lines
;; after it.
; This one breaks the commonest imp rings.
last  dat     <(CORESIZE+1)/3, <(CORESIZE+1)/3*2

;; quickscan: quickscan-88
;; Compares evenly spread pairs of places, and bombs around the first
;; find.
;; The pointer keeps up with the scans, so the decoder has only four
;; cases.
; Idea from the quickscan of Paul Kline's QuickFreeze.

next    equ     boot
rise    equ     7
fall    equ     7
volleys equ     12
q_step  equ     2790

quickscan cmp     -2018, 772
        jmp     two, <-2016
        cmp     2820, -2390
        jmp     pick, <2822
        cmp     398, 3188
        jmp     one, <400
        cmp     3556, -1654
        jmp     three, <3558
        add     #-1680, ptr
        cmp     -3707, -463
        jmp     two, <-3705
        cmp     1131, 3921
        jmp     pick, <1133
        cmp     -1291, 1499
        jmp     one, <-1289
        cmp     1867, -3343
        jmp     three, <1869
        add     #-1680, ptr
        cmp     2604, -2606
        jmp     two, <2606
        cmp     -558, 2232
        jmp     pick, <-556
        cmp     -2980, -190
        jmp     one, <-2978
        cmp     178, 2968
        jmp     three, <180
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
