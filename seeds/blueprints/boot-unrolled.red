;redcode-94
;name Unrolled boot
;author redbreed project
;strategy Copies a body away from the rest of the warrior at one cell a cycle.
;assert 1
;@blueprint boot boot-unrolled
;@fits MAXLENGTH >= 10
;@weight 30

source  equ     10                      ;@given
head    equ     4                       ;@given
hole    equ     1                       ;@given
size    equ     6                       ;@given
away    equ     CORESIZE*3/8+11         ;@range MAXLENGTH*2 .. CORESIZE-MAXLENGTH*2

i       for     head
        mov     source+i-1-CURLINE, source+away+i-1-CURLINE
        rof
j       for     size-head-hole
        mov     source+size-j-CURLINE, source+away+size-j-CURLINE
        rof
        end
