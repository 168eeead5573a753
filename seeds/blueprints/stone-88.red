;redcode
;name Stone 88
;author redbreed project
;strategy A decrementing stone in ICWS '88 code, with an imp gate
;assert 1
;@blueprint body stone-88
;@fits CORESIZE >= 400
;@weight 2
;@pairs

small   equ     (CORESIZE<2000)
large   equ     (CORESIZE>=2000)
step    equ     (small*434+large*(CORESIZE*6818/8000)) ;@range 1 .. CORESIZE-1 if gcd(step,CORESIZE) >= 2 && gcd(step,CORESIZE) <= 5 && mingap(0:step:24) >= CORESIZE/100
phase   equ     (small*0+large*1)           ;@range -8 .. 8
stream  equ     (small*393+large*(CORESIZE*2326/8000)) ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
gap     equ     (small*5+large*9)           ;@range 2 .. 12

start   spl     0, <-gap
throw   mov     <phase+step, phase-step
        add     pace, throw
        djn     throw, <stream
pace    dat     <step, <-step
        end     start
