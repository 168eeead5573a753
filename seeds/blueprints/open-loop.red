;redcode-94
;name Open looping paper
;author redbreed project
;strategy A paper for one process: a loop copies a line at each turn, and attacks meanwhile.
;strategy Idea from Chip Wendell's Mice; bombing in the loop from inversed's Digital Rain and
;strategy Roy van Rijn's The Collective, and scanning in it from inversed's Infiltrator.
;assert 1
;@blueprint body open-loop
;@fits CORESIZE >= 200 && MAXLENGTH >= 10 && MAXPROCESSES >= 2
;@open
;@pairs
;@weight 30
;@quickscan 80

; OVER: cells beyond the paper's end that each copy takes along
over    equ     8                       ;@range 0 .. 24
; LEAD: the same for the first copy, which is the sooner at work the shorter it is
lead    equ     0                       ;@range 0 .. 24
step    equ     CORESIZE/3              ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
hits    equ     0                       ;@oneof 0 0 0 1
extras  equ     0                       ;@oneof 0 0 0 0 0 0 0 0 0 1
; FIRST, LATER: bombs that follow a stone's pointer, before and after it moves
first   equ     0                       ;@range 0 .. 1
later   equ     0                       ;@range 0 .. 1
; KINDS: whether the later bombs are of a second kind
kinds   equ     0                       ;@oneof 0 0 1
second  equ     (last+kinds*(there+1-last))

;@choice counter
count   mov     #last+1+over-count, last+1+lead-count
;@or
;|count mov     #last+1+over-count, #last+1+lead-count
;@end
;@choice attack
;@or
;@or
;|pace  equ     CORESIZE/5              ;@range 1 .. CORESIZE-1
;@end
entry
;@choice attack
;@or
;@or
; A scan holds each copy up until it finds something. The loop then wipes the find as it copies.
;|      add     #pace, probe
;|      mov     last, <probe            ;@free early b-pointer times first
;|probe jmz     entry, <CORESIZE/7      ;@free probe b-far
;@end
loop
;@order
;@choice pointer
        mov     <count, <there
;@or
;|      mov     <count, {there
;@end
;@next
        mov     <CORESIZE/6, <CORESIZE/9 ;@free hit a-hit b-hit times hits
        mov     0, 0                    ;@free extra line times extras
;@next
;@choice attack
; A stone that adds its pointers to themselves needs no cell for a step.
        mov     last, @stone            ;@free early b-pointer times first
stone   mov     <CORESIZE/7, <CORESIZE/11 ;@free stone a-far b-far
;@choice adder
        add     stone, stone
;@or
; The same ADD. Between its turns both its fields are 0, so scanners that test for 0 pass over it.
;|      add     <0, >0
;@end
        mov     second, @stone          ;@free late b-pointer times later
;@or
; A stone that steps by the fields of the last line.
;|      mov     last, @stone            ;@free early b-pointer times first
;|stone mov     <CORESIZE/7, <CORESIZE/11 ;@free stone a-far b-far
;|      add     last, stone
;|      mov     second, @stone          ;@free late b-pointer times later
;@or
;|      mov     second, <probe          ;@free wipe b-pointer
;@end
;@end
        jmn     loop, count
;@choice counter
        spl     count, <CORESIZE/13     ;@free mark b-far
;@or
;|      spl     >count, <CORESIZE/13    ;@free mark b-far
;@end
; The copy runs only if its first line has arrived unharmed.
;@choice bomb
;@or
;@or
;@or
;|last
;@end
;@choice pointer
there   jmz     @0, step
;@or
;|there jmz     step, *0
;@end
        for     kinds
        dat     <(CORESIZE+1)/3, <(CORESIZE+1)/3*2 ;@free other a-mode b-mode
        rof
;@choice bomb
last    dat     <CORESIZE/17, <1        ;@free bomb a b
;@or
; A process that dies on this bomb spoils the pointers of the lines after it.
;|sting equ     2                       ;@range -12 .. 12
;|last  dat     <sting, <1
;@or
; This one breaks the commonest imp rings.
;|last  dat     <(CORESIZE+1)/3, <(CORESIZE+1)/3*2
;@or
;@end
        end     entry
