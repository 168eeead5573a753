;redcode-94nop
;name Open looping paper
;author redbreed project
;strategy A paper for one process: a loop copies a line at each turn, and attacks meanwhile.
;strategy Idea from Chip Wendell's Mice; bombing in the loop from inversed's Digital Rain and
;strategy Roy van Rijn's The Collective, and scanning in it from inversed's Infiltrator.
;recipe body=open-loop:over=16,lead=0,step=7088,hits=0,extras=0,
;recipe+ first=1,later=1,kinds=0,counter=1,attack=0,order=0,pointer=0,
;recipe+ early1-bm.2=7,stone-am=3,stone-a=-2675,stone-bm=7,stone-b=2568,
;recipe+ adder=1,late1-bm=3,mark-bm.2=4,mark-b.2=-224,bomb=1,other-am=1,
;recipe+ other-bm=1,sting=7
;recipe boot=boot-unrolled:away=7520
;recipe quickscan=quickscan-mul:quads=4,duos=3,hop=103,rise=7,fall=7,
;recipe+ volleys=16,jab=2,step=5391,order=0,order.2=0
;recipe layout:order=0,fill=60,gap1=8,gap2=0,gap3=1,gap4=1
;assert CORESIZE == 8000
start   sne.i $-520, $-417
        seq.i <30, $-2130
        jmp.b $19, <-520
        sne.i $2085, $2188
        seq.i <26, $475
        jmp.b $16, {29
        sne.i $-3134, $-3031
        seq.i <25, $3256
        jmp.b $13, }26
        sne.i $2255, $2358
        seq.i <23, $645
        jmp.b $10, }10
        seq.i >12, $1827
        jmp.b $9, <11
        seq.i $708, $811
        jmp.b $6, {19
        seq.i $-1728, $-1625
        jmp.b $4, }17
        seq.i $1053, $1156
        jmp.b $2, }2
        jmz.f $42, $3485
        mul.b *13, $3
        sne.i $-97, @2
        add.ab #103, $1
        mov.i $12, $1712
        mov.ba $-1, $-1
        add.f $10, $-2
        mov.i $9, *-3
        mov.i $8, @-4
        djn.b $-3, #16
        jmp.b $32, $347
        dat.f $0, $-2262
        dat.f $0, $3129
        dat.f $2, $520
        dat.f $-3, $-2089
        dat.f $-2, $3302
        dat.f >-7, >7
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        mov.i $11, $-469
        mov.i $11, $-469
        mov.i $11, $-469
        mov.i $11, $-469
        mov.i $11, $-469
        mov.i $11, $-469
        mov.i $11, $-469
        mov.i $11, $-469
        mov.i $11, $-469
        mov.i $11, $-469
        jmp.b $-478, $0
        mov.ab #26, #10
        mov.i <-1, <7
        mov.i $7, }1
        mov.i <-2675, }2568
        add.f <0, >0
        mov.i $4, <-2
        jmn.b $-5, $-6
        spl.b >-7, >-224
        jmz.b @0, $-912
        dat.f <7, <1
        end start
