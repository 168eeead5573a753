;redcode-94
;name Decoy field
;author redbreed project
;strategy Cells that never run. No two are alike and no field is zero, so every scanner sees them.
;assert 1
;@blueprint decoy decoy-field
;@fits MAXLENGTH >= 10

cells   equ     MAXLENGTH/4             ;@range 2 .. MAXLENGTH*9/10

i       for     cells
;@choice kind
        dat     #i, #-i
;@or
;|      spl     i, <-i
;@end
        rof
        end
