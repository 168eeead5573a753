;redcode-94
;name Sweeper
;author redbreed project
;strategy Compares two far places, and wipes both until they are alike: with SPL, and later with DAT
;strategy Idea of a bomb with zero fields, which the scan does not see, from Robert Macrae's Seven-Eleven.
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
scan    add.f   pace, aim
look    sne.f   *aim, @aim
        jmp     scan
; Both pointers are checked before every stroke, so a sweep cannot run into this code.
        slt.a   #stun+2-aim, aim
        jmp     lap
        slt.ab  #stun+2-aim, aim
        jmp     lap
        mov.i   stun, >aim
        mov.i   stun, }aim
;@choice speed
        mov.i   stun, >aim
        mov.i   stun, }aim
;@or
;@end
        jmp     look
lap     djn.b   scan, #laps
        mov.i   stun+1, stun
        jmp     scan
pace    dat     step2, step1
; Zero fields hide this bomb from the scan until it runs. The empty cell after it is the DAT.
stun    spl     #0, }0
        dat     0, 0
        end
