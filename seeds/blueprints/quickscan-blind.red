;redcode-94
;name Blind quickscan
;author redbreed project
;strategy Strikes without looking: each instruction decrements two far cells and wipes a third.
;strategy That is faster than any scan, and leaves marks for scanners to waste their time on.
;assert 1
;@blueprint quickscan quickscan-blind
;@fits MAXLENGTH >= 8 && MAXLENGTH <= 50
;@weight 20

strikes equ     MAXLENGTH/3             ;@range 1 .. MAXLENGTH*2/3
first   equ     CORESIZE/2              ;@range MAXLENGTH*2 .. CORESIZE-MAXLENGTH*2
step    equ     CORESIZE/31             ;@range 1 .. CORESIZE-1 if mingap(-MAXLENGTH:MAXLENGTH/4:9, first:step:2*strikes) >= MAXLENGTH/4

i       for     strikes
;@choice field
        mov.i   {first+step*(2*i-2)-CURLINE, {first+step*(2*i-1)-CURLINE
;@or
;|      mov.i   <first+step*(2*i-2)-CURLINE, <first+step*(2*i-1)-CURLINE
;@or
;|      mov.i   {first+step*(2*i-2)-CURLINE, first+step*(2*i-1)-CURLINE
;@end
        rof
        end
