;redcode-94
;name Open clear
;author redbreed project
;strategy A SPL feeds a short loop of moves, whose pointers sweep the core.
;strategy Idea from the clears that evolvers have bred for the nano and tiny hills.
;assert 1
;@blueprint body open-clear
;@fits CORESIZE >= 200 && CORESIZE < 2000 && MAXLENGTH >= 8 && MAXPROCESSES >= 8
;@open
;@pairs
;@weight 10
;@quickscan 100

hits    equ     1                       ;@range 0 .. 2
; REACH: from the second pointer's cell to the loop
reach   equ     0                       ;@range -1 .. 3
seconds equ     0                       ;@range 0 .. 1

pump    spl     #-MAXLENGTH*2, <CORESIZE/3 ;@free pump a-number b-far
loop
;@order
        mov.i   >CORESIZE/8, {pump      ;@free sweep a-far b-pointer
;@next
        mov.i   {pump, <pump-reach      ;@free second a-pointer b-pointer times seconds
;@next
        mov.i   <CORESIZE/6, {CORESIZE/9 ;@free hit a-hit b-hit times hits
;@end
        djn.f   loop, <CORESIZE/17      ;@free stream b-hit
        end
