;redcode
;name Redbreed 7ae005
;author redbreed
;strategy Score 141.32 +/- 5.08 against 31 warriors
;strategy (99% interval, 3720 rounds)
;strategy Evolved by redbreed, born in generation 401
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
over    equ     7
step    equ     7448
;; FIRST, LATER: bombs that follow a stone's pointer, before and after
;; it moves

count   mov     #last+1+over-count, last+1-count
entry
loop
        mov     <count, <there
; A stone that adds its pointers to themselves needs no cell for a step.
stone   mov     <3118, <-1898
        add     stone, stone
        mov     last, <stone
        jmn     loop, count
        spl     count, 417
; The copy runs only if its first line has arrived unharmed.
there   jmz     @0, step
; This one breaks the commonest imp rings.
last  dat     <(CORESIZE+1)/3, <(CORESIZE+1)/3*2

;; boot: boot-unrolled
; Copies a body away from the rest of the warrior at one cell a cycle.

source  equ     count
head    equ     9
hole    equ     0
size    equ     9
away    equ     6366

boot i       for     head
        mov     source+i-1, source+away+i-1
        rof
j       for     size-head-hole
        mov     source+size-j, source+away+size-j
        rof
        jmp     entry+away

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
q_step  equ     235

quickscan cmp     746, 981
        jmp     one, <738
        cmp     1214, 1449
        jmp     two, <1206
        cmp     1682, 1917
        jmp     three, <1674
        cmp     270, 505
        jmp     pick, <262
        add     #1880, ptr
        cmp     822, 2852
        jmp     one, <2609
        cmp     3085, 3320
        jmp     two, <3077
        cmp     3553, 3788
        jmp     three, <3545
        cmp     2141, 2376
        jmp     pick, <2133
        add     #1880, ptr
        cmp     -3512, -3277
        jmp     one, <-3520
        cmp     -3044, -2809
        jmp     two, <-3052
        cmp     -2576, -2341
        jmp     three, <-2584
        cmp     -3988, -3753
        jmp     pick, <-3996
        add     #1880, ptr
        cmp     -1641, -1406
        jmp     one, <-1649
        cmp     -1173, -938
        jmp     two, <-1181
        cmp     -705, -470
        jmp     three, <-713
        cmp     -2117, -1882
        jmp     pick, <-2125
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
