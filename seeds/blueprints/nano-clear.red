;redcode-94
;name Nano Clear
;author redbreed project
;strategy A self-splitting loop of three moving attacks
;assert 1
;@blueprint body nano-clear
;@fits CORESIZE < 400
;@quickscan 0
;@weight 20

first   equ     (CORESIZE*74/80)            ;@range 1 .. CORESIZE-1
mark    equ     (CORESIZE*25/80)            ;@range 1 .. CORESIZE-1
source1 equ     (CORESIZE*28/80)            ;@range 1 .. CORESIZE-1
source2 equ     (CORESIZE*20/80)            ;@range 1 .. CORESIZE-1
source3 equ     (CORESIZE*57/80)            ;@range 1 .. CORESIZE-1
target2 equ     (CORESIZE*50/80)            ;@range 1 .. CORESIZE-1
target3 equ     (CORESIZE*36/80)            ;@range 1 .. CORESIZE-1
trail   equ     (CORESIZE*67/80)            ;@range 1 .. CORESIZE-1

        org     start
;@choice mark-form
;|start   spl     #first, <mark
;@or
start   spl     #first, >mark
;@or
;|start   spl     #first, {mark
;@end
;@choice from-form
;|wipe    mov.i   >source1, {start
;@or
;|wipe    mov.i   $source1, {start
;@or
wipe    mov.i   <source1, {start
;@end
;@choice second-form
;|      mov.i   >source2, {target2
;@or
        mov.i   >source2, <target2
;@or
;|      mov.i   >source2, }target2
;@end
;@choice third-form
;|      mov.i   >source3, {target3
;@or
        mov.i   <source3, <target3
;@or
;|      mov.i   >source3, {start
;@or
;|      mov.i   {source3, {wipe
;@end
;@choice loop-form
        djn.f   wipe+1, <trail
;@or
;|      djn.f   wipe, <trail
;@end
        end
