;redcode
;name Paper 88
;author redbreed project
;strategy A paper in ICWS '88 code that lays its copies in a row, with bombs between
;assert 1
;@blueprint body paper-88
;@fits CORESIZE >= 400
;@fits MAXPROCESSES >= 64
;@weight 2
;@pairs
;@boots

small   equ     (CORESIZE<2000)
large   equ     (CORESIZE>=2000)
third   equ     ((CORESIZE+1)/3)            ; the step of the commonest imps
hop     equ     (small*259+large*(CORESIZE*4954/8000)) ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
aim     equ     (small*220+large*(CORESIZE*277/8000)) ;@range MAXLENGTH .. CORESIZE-MAXLENGTH

start   spl     2                           ; six processes in step
        spl     1
        spl     1
; The source pointer is the empty cell after each copy, so a new copy starts work at once.
head    mov     <tail, <leap
leap    spl     @0, hop
        mov     #0, tail
; The bombs also move LEAP on, which leaves room for the next copy's pointer.
        mov     bomb, <leap
        djn     head, <aim
bomb    dat     <third, <2*third
tail    dat     #0, #0
        end     start
