;redcode-94
;name Sweeper
;author redbreed project
;strategy Wipes each find to its end with SPL, and on later laps with DAT
;assert 1
;@blueprint body sweeper
;@fits CORESIZE >= 400
;@weight 10
;@quickscan 20

small   equ     (CORESIZE<2000)
large   equ     (CORESIZE>=2000)
step1   equ     (small*12+large*13)         ;@range 3 .. CORESIZE/20
step2   equ     (small*9+large*11)          ;@range -CORESIZE/20 .. CORESIZE/20 if step2 != 0
first   equ     (small*38+large*(CORESIZE*1050/8000)) ;@range MAXLENGTH .. CORESIZE/4
second  equ     (small*430+large*(CORESIZE*5753/8000)) ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
; LAPS: sightings of itself before it turns to DAT
laps    equ     (small*14+large*21)         ;@range 1 .. 40
gap     equ     (small*1+large*6)           ;@range 1 .. MAXLENGTH/8

        org     look
aim     dat     second, first
        for     gap
        dat     0, 0
        rof
wipe    mov.i   stun, >aim
        mov.i   *wipe, >aim
        jmn.f   wipe, @aim
scan    add.f   pace, aim
;@choice speed
look    sne.f   *aim, @aim
        add.f   pace, aim
        jmn.f   check, @aim
;@or
;|look    jmn.f   check, @aim
;@end
        jmz.f   scan, *aim
        mov.x   aim, aim
check   slt.b   aim, #stun+3-aim
        djn.b   wipe, aim
        djn.b   scan, #laps
        jmp     scan, }wipe
pace    dat     step2, step1
; Zero fields hide this bomb from the scan. The empty cell after it is the DAT.
stun    spl     #0, {0
        dat     0, 0
        end
