;redcode-94
;name Nano Strike
;author redbreed project
;strategy One quick bomb, then a self-splitting clear
;assert 1
;@blueprint body nano-strike
;@fits CORESIZE < 400
;@quickscan 0
;@weight 20

near    equ     (CORESIZE*34/80)            ;@range 1 .. CORESIZE-1
far     equ     (CORESIZE*27/80)            ;@range 1 .. CORESIZE-1
first   equ     (CORESIZE*8/80)             ;@range 1 .. CORESIZE-1
mark    equ     (CORESIZE*21/80)            ;@range 1 .. CORESIZE-1
source1 equ     (CORESIZE*47/80)            ;@range 1 .. CORESIZE-1
source2 equ     (CORESIZE*56/80)            ;@range 1 .. CORESIZE-1
target2 equ     (CORESIZE*53/80)            ;@range 1 .. CORESIZE-1
trail   equ     (CORESIZE*73/80)            ;@range 1 .. CORESIZE-1

        org     start
;@choice shot-form
start   mov.i   >near, far
;@or
;|start   mov.i   <near, far
;@end
;@choice mark-form
;|pump    spl     #first, <mark
;@or
pump    spl     #first, >mark
;@or
;|pump    spl     #first, {mark
;@end
;@choice from-form
;|wipe    mov.i   $source1, {pump
;@or
;|wipe    mov.i   >source1, {pump
;@or
wipe    mov.i   }source1, }pump
;@or
;|wipe    mov.i   {source1, {0
;@end
;@choice second-form
        mov.i   >source2, <target2
;@or
;|      mov.i   <source2, <target2
;@or
;|      mov.i   >source2, {pump
;@or
;|      mov.i   >source2, {target2
;@end
;@choice trail-form
        djn.f   wipe, <trail
;@or
;|      djn.f   wipe, {trail
;@or
;|      djn.f   wipe, $trail
;@end
        end
