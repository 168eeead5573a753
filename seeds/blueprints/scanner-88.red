;redcode
;name Scanner 88
;author redbreed project
;strategy A CMP scanner in ICWS '88 code that carpets with SPL, then clears
;assert 1
;@blueprint body scanner-88
;@fits CORESIZE >= 400
;@fits MAXPROCESSES >= 64
;@weight 2
;@quickscan 30

small   equ     (CORESIZE<2000)
large   equ     (CORESIZE>=2000)
hop     equ     (small*7+large*11)          ;@range 2 .. 18
; The scan goes once up the core and stops short of itself, so it needs no test for its own code.
; Each carpet ends below the next pair of places.
step    equ     (small*16+large*22)         ;@range hop+8 .. 60
first   equ     (small*30+large*110)        ;@range 30 .. CORESIZE/8
loops   equ     ((CORESIZE-first-20)/step)
width   equ     (hop+10)
aim     equ     (pace+1)

; The carpet's pointer is a copy of LOOK, so it starts a little past the find.
found   mov     look, aim
        mov     #width, count
lay     mov     stun, <aim
count   djn     lay, #0
        jmp     tally
scan    add     pace, look
look    cmp     first-hop, first
        jmp     found
tally   djn     scan, #loops
stun    spl     0, <found-4
        mov     blank, <found-1
blank   dat     <found-5, <found-5
pace    dat     <step, <step
        end     look
