;redcode-94
;name Vampire
;author redbreed project
;strategy Fangs lead the enemy into a pit, whose captives then set off the clear
;assert 1
;@blueprint body vampire
;@fits CORESIZE >= 400
;@fits MAXPROCESSES >= 64
;@weight 5

small   equ     (CORESIZE<2000)
large   equ     (CORESIZE>=2000)
third   equ     ((CORESIZE+1)/3)            ; the step of the commonest imps
step    equ     (small*737+large*(CORESIZE*4388/8000)) ;@range 1 .. CORESIZE-1 if gcd(step,CORESIZE) <= 10 && mingap(0:step:24) >= CORESIZE/100
; BITES: before a fang lands on ALARM, if no captive has raised it
bites   equ     (small*69+large*(CORESIZE*327/8000)) ;@range CORESIZE/80 .. CORESIZE/4
first   equ     (small*49+large*(CORESIZE*200/8000)) ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
patience equ    (small*129+large*200)       ;@range 1 .. CORESIZE/4
phase   equ     (alarm-fang-(step*bites))

        org     bite
; The pit lies just before the gate, so the clear reaches it last.
pit     spl     #0, 0
        djn.b   pit, #patience
; Captives raise the alarm once they have multiplied.
        jmp     pit, >alarm
gate    dat     0, first
alarm   dat     0, 0
fang    jmp     pit-phase, phase
bite    add.f   guard, fang
        mov.i   fang, @fang
        jmz.f   bite, alarm
guard   spl     #-step, #step
purge   mov.i   kill, >gate
;@choice rate
;@or
;|      mov.i   kill, >gate
;@end
        djn.f   purge, >gate
kill    dat     <third, kill+2-gate
        end
