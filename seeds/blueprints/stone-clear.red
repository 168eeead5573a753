;redcode-94
;name Stone Clear
;author redbreed project
;strategy Bombs until its own tripwire is hit, then a DAT clear behind an imp gate
;assert 1
;@blueprint body stone-clear
;@fits CORESIZE >= 400
;@weight 6
;@pairs

small   equ     (CORESIZE<2000)
large   equ     (CORESIZE>=2000)
third   equ     ((CORESIZE+1)/3)            ; the step of the commonest imps
step    equ     (small*330+large*(CORESIZE*2930/8000)) ;@range 1 .. CORESIZE-1 if gcd(step,CORESIZE) <= 20 && mingap(0:step:24) >= CORESIZE/100
second  equ     (small*601+large*(CORESIZE*5345/8000)) ;@range 1 .. CORESIZE-1
gap     equ     (small*2+large*3)           ;@range 1 .. 12
gate    equ     (guard-gap)
; THROWS: before a bomb lands on GATE
throws  equ     (small*59+large*(CORESIZE*280/8000)) ;@range CORESIZE/80 .. CORESIZE/4
first   equ     (gate-lob-(step*throws))

        org     guard
guard   spl     #step, #-step
; The cell at the first place, nearly always empty, is the bomb for the second.
throw   add.f   guard, lob
;@choice lob-form
;|lob     mov.i   first, second
;@or
;|lob     mov.i   }first, second
;@or
lob     mov.i   {first, second
;@end
        mov.i   kill, *lob
; A bomb or a stream that reaches GATE ends the throwing.
        jmz.f   throw, gate
purge   mov.i   kill, >gate
;@choice rate
;@or
;|      mov.i   kill, >gate
;@end
        djn.f   purge, >gate
kill    dat     <third, kill+2-gate
        end
