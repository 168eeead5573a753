;redcode-94
;name Decoy maker
;author redbreed project
;strategy Lays a decoy far from the warrior at three cells a cycle, for scanners to find first.
;assert 1
;@blueprint decoy decoy-maker
;@fits MAXLENGTH >= 10

next    equ     0                       ;@given
strokes equ     MAXLENGTH/12+2          ;@range 2 .. MAXLENGTH/3
place   equ     CORESIZE*3/4            ;@range MAXLENGTH*2 .. CORESIZE-MAXLENGTH*3

; A stroke decrements two cells, and fills the one between from the stroke before.
i       for     strokes
        mov     <place+3*i-CURLINE, <place+3*i+2-CURLINE
        rof
        end
