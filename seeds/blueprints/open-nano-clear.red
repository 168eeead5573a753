;redcode-94
;name Open nano clear
;author redbreed project
;strategy A self-splitting clear, whose SPL and second MOV move the same far pointer.
;strategy The design was evolved by redbreed from random code.
;assert 1
;@blueprint body open-nano-clear
;@fits CORESIZE < 400 && MAXLENGTH >= 5
;@open
;@quickscan 0
;@weight 40

first   equ     CORESIZE/3              ;@range 1 .. CORESIZE-1
share   equ     CORESIZE*2/3            ;@range 1 .. CORESIZE-1
source  equ     CORESIZE*3/4            ;@range 1 .. CORESIZE-1
trail   equ     CORESIZE*4/5            ;@range 1 .. CORESIZE-1
other   equ     CORESIZE/5              ;@range 1 .. CORESIZE-1
target  equ     CORESIZE*7/8            ;@range 1 .. CORESIZE-1

;@choice direction
; The clear runs down the core.
pump    spl     #first, <pump+share
wipe    mov.i   <source, {pump
        mov.i   }wipe, <pump+share
        djn.x   wipe, <trail
        mov.i   *other, }target
;@or
; The clear runs up it, and a third MOV runs down.
;|pump  spl     #first, {pump+share
;|wipe  mov.i   >source, }pump
;|      mov.i   >other, {pump+share
;|      mov.i   }wipe, {target
;|      djn.x   wipe+1, {trail
;@or
; It runs down, and so does a third MOV, which has pointers of its own.
;|pump  spl     #first, {pump+share
;|wipe  mov.i   <source, {pump
;|      mov.i   }wipe, {pump+share
;|      mov.i   {other, {target
;|      djn.x   wipe, <trail
;@end
        end
