;redcode-94
;name Switch of three
;author redbreed project
;strategy Keeps to one of three bodies from round to round, and moves on after `patience` failures.
;assert 1
;@blueprint switch switch-of-three
;@fits MAXLENGTH >= 40 && PSPACESIZE >= 2

first   equ     9                       ;@given
second  equ     10                      ;@given
third   equ     11                      ;@given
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
        mod.ab  #3, failures
failures jmz.b  first-CURLINE, #0
        djn.b   third-CURLINE, failures
        jmp     second-CURLINE
        end
