;redcode-94
;name Stone
;author redbreed project
;strategy Self-splitting stone whose bomb holds two pointers that run opposite ways
;assert 1
;@blueprint body stone
;@fits CORESIZE >= 400
;@weight 8
;@pairs

small   equ     (CORESIZE<2000)
large   equ     (CORESIZE>=2000)
step    equ     (small*290+large*3044)      ;@range 1 .. CORESIZE-1 if gcd(step,CORESIZE) <= 10 && mingap(0:step:24) >= CORESIZE/100
first   equ     (small*1+large*1)           ;@range 0 .. CORESIZE-1
second  equ     (small*414+large*3)         ;@range 0 .. CORESIZE-1
stream  equ     (small*109+large*(CORESIZE*2421/8000)) ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
apart   equ     (small*0+large*1)           ;@range 0 .. 6

        org     pump
pump    spl     #-step, step
; The bomb holds both pointers, and they go round the core in opposite directions.
throw   mov.i   rock, *rock
        add.f   pump, rock
;@choice throw
        mov.i   rock, @rock
;@or
;|      mov.i   {rock, @rock                ; throws whatever lies beside the other place
;@end
;@choice stream-form
        djn.f   throw, <stream
;@or
;|      djn.f   throw, {stream
;@end
        for     apart
        dat     0, 0
        rof
rock    dat     first-step, second+step
        end
