;redcode-94
;name Nano Paper
;author redbreed project
;strategy A replicator that feeds on its own splitting
;assert 1
;@blueprint body nano-paper
;@fits CORESIZE < 400
;@quickscan 0

mark    equ     (CORESIZE*17/80)            ;@range 1 .. CORESIZE-1
hop     equ     (CORESIZE*21/80)            ;@range 1 .. CORESIZE-1
source  equ     (CORESIZE*78/80)            ;@range 1 .. CORESIZE-1
target  equ     (CORESIZE*46/80)            ;@range 1 .. CORESIZE-1
trail   equ     (CORESIZE*12/80)            ;@range 1 .. CORESIZE-1

        org     start
;@choice feed-form
start   spl     #0, >mark
;@or
;|start   spl     1, >mark
;@end
;@choice mark-form
head    spl     @0, <hop
;@or
;|head    spl     @0, >hop
;@or
;|head    spl     @0, }hop
;@end
        mov.i   }head, >head
;@choice attack
        mov.i   <source, {target
;@or
;|      mov.i   >source, <target
;@or
;|      mov.i   #source, <1
;@end
;@choice loop-form
        djn.f   head, <trail
;@or
;|      djn.f   head+1, <trail
;@or
;|      djn.f   head+2, <trail
;@end
        end
