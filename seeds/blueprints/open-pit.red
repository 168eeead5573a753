;redcode-94
;name Open vampire
;author redbreed project
;strategy Throws jumps that lead the enemy into a pit, where it multiplies and toils, and then clears.
;assert 1
;@blueprint body open-pit
;@fits CORESIZE >= 200 && MAXLENGTH >= 14 && MAXPROCESSES >= 32
;@open
;@weight 4
;@quickscan 80

step    equ     CORESIZE*3/8+4          ;@range 1 .. CORESIZE-1
first   equ     MAXLENGTH*2             ;@range 1 .. CORESIZE-1
bites   equ     CORESIZE/8              ;@range CORESIZE/80 .. CORESIZE/4
hits    equ     0                       ;@oneof 0 0 1
toils   equ     0                       ;@range 0 .. 2
extras  equ     0                       ;@oneof 0 0 0 0 0 0 0 0 0 1
gate    equ     4                       ;@range 3 .. 20

; Wherever the fang lands, its two fields still add up to the way to the pit.
fang    jmp     pit-first, first
bite
;@order
        mov     fang, @fang
;@next
        mov     <CORESIZE/6, @fang      ;@free hit a-hit b-pointer times hits
        mov     0, 0                    ;@free extra line times extras
;@next
        add     pace, fang
;@end
        djn     bite, #bites
; The clear runs backward, so it ends by wiping the pit and then itself.
stand   spl     0, <fang-gate
        mov     pace, <fang-1
;@choice ending
        jmp     -1, <fang-gate
;@or
;|      djn     -1, <CORESIZE/17        ;@free stream modifier b-far
;@end
pace    dat     <-step, <step           ;@free bomb a-mode b-mode
pit     spl     0, <CORESIZE/13         ;@free pit b-far
        mov     pace, <CORESIZE/11      ;@free toil b-hit times toils
        jmp     pit, <CORESIZE/9        ;@free back b-far
        end     bite
