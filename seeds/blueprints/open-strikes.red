;redcode-94
;name Open strikes
;author redbreed project
;strategy Fills the room that the rest leaves with blind strikes, spread evenly round the core.
;strategy Idea from the openings of evolved warriors on the tiny hill.
;assert 1
;@blueprint quickscan open-strikes
;@fits MAXLENGTH >= 8 && MAXLENGTH <= 50 && CORESIZE >= 10*MAXLENGTH
;@open
;@weight 40

room    equ     4                       ;@given
idle    equ     0                       ;@oneof 0 0 0 1 2 4
n       equ     (room-idle)
; LEAD, TRAIL: the stretches after and before the warrior that are left alone
lead    equ     MAXLENGTH*2             ;@range MAXLENGTH*2 .. MAXLENGTH*5
trail   equ     MAXLENGTH               ;@range MAXLENGTH .. MAXLENGTH*3
span    equ     (CORESIZE-lead-trail)
; Strike i hits the places numbered near and far, of 2*n.
;@choice places
near    equ     (i-1)
far     equ     (i-1+n)
;@or
;|near  equ     (i-1+n)
;|far   equ     (i-1)
;@or
;|near  equ     (n-i)
;|far   equ     (n-1+i)
;@or
;|near  equ     (2*i-2)
;|far   equ     (2*i-1)
;@end

i       for     n
;@choice strike
        mov.i   {lead+span*near/(2*n)-CURLINE, lead+span*far/(2*n)-CURLINE
;@or
;|      mov.i   <lead+span*near/(2*n)-CURLINE, lead+span*far/(2*n)-CURLINE
;@or
;|      mov.i   >lead+span*near/(2*n)-CURLINE, lead+span*far/(2*n)-CURLINE
;@or
;|      mov.i   {lead+span*near/(2*n)-CURLINE, {lead+span*far/(2*n)-CURLINE
;@end
        rof
        end
