;redcode-94
;name Switch on failure
;author redbreed project
;strategy Keeps to one of two bodies from round to round, until it has failed `patience` times.
;assert 1
;@blueprint switch switch-on-failure
;@fits MAXLENGTH >= 20 && PSPACESIZE >= 2

first   equ     8                       ;@given
second  equ     9                       ;@given
cell    equ     PSPACESIZE*2/3          ;@range 1 .. PSPACESIZE-1
patience equ    1                       ;@range 1 .. 4

        ldp.ab  #0, result
        ldp.ab  #cell, failures
;@choice failure
result  sne.ab  #0, #0                  ; a loss
;@or
;|       mul.b result, result           ; makes the first round's -1 a win
;|result seq.ab #1, #0                  ; anything but a win
;@end
        nop     >failures
        stp.b   failures, #cell
; Any count names a body, even one that an opponent has overwritten.
        div.ab  #patience, failures
        mod.ab  #2, failures
failures jmz.b  first-CURLINE, #0
        jmp     second-CURLINE
        end
