;redcode-94
;name Open nano paper
;author redbreed project
;strategy A SPL feeds four moving MOVs, two of which take their bombs from where the others aim.
;strategy The design was evolved by redbreed from random code.
;assert 1
;@blueprint body open-nano-paper
;@fits CORESIZE < 400 && MAXLENGTH >= 5
;@open
;@quickscan 0
;@weight 20

first   equ     CORESIZE*7/8            ;@range 1 .. CORESIZE-1
mark    equ     CORESIZE/3              ;@range 1 .. CORESIZE-1
source1 equ     CORESIZE*2/3            ;@range 1 .. CORESIZE-1
target2 equ     CORESIZE*3/5            ;@range 1 .. CORESIZE-1
target3 equ     CORESIZE*2/5            ;@range 1 .. CORESIZE-1
source4 equ     CORESIZE/2              ;@range 1 .. CORESIZE-1

pump    spl     #first, }mark
        mov.i   {source1, {pump
        mov.i   <pump, {target2
        mov.i   {pump, {target3
        mov.i   {source4, <pump
        end
