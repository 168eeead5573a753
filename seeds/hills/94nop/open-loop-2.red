;redcode-94nop
;name Open looping paper 2
;author redbreed project
;strategy A paper for one process: a loop copies a line at each turn, and attacks meanwhile.
;strategy Idea from Chip Wendell's Mice; bombing in the loop from inversed's Digital Rain and
;strategy Roy van Rijn's The Collective, and scanning in it from inversed's Infiltrator.
;recipe body=open-loop:over=16,lead=0,step=6690,hits=0,extras=0,
;recipe+ first=0,later=1,kinds=0,counter=1,attack=0,order=0,pointer=0,
;recipe+ stone-am=3,stone-a=527,stone-bm=7,stone-b=-842,adder=1,
;recipe+ late1-bm=2,mark-bm.2=4,mark-b.2=1990,bomb=1,other-am=1,
;recipe+ other-bm=1,sting=7
;recipe boot=boot-unrolled:away=3011
;recipe quickscan=quickscan-mul:quads=6,duos=5,hop=103,rise=7,fall=7,
;recipe+ volleys=16,jab=2,step=7221,order=0,order.2=0
;recipe layout:order=0,fill=100,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 8000
start   sne.i $3770, $3873
        seq.i <40, $2690
        jmp.b $29, <3770
        sne.i $-3455, $-3352
        seq.i <36, $3465
        jmp.b $26, {39
        sne.i $2986, $3089
        seq.i <35, $1906
        jmp.b $23, }36
        sne.i $2205, $2308
        seq.i <33, $1125
        jmp.b $20, }20
        sne.i $1424, $1527
        seq.i <31, $344
        djn.a $17, {17
        sne.i $643, $746
        seq.i <29, $-437
        jmp.b $14, {14
        seq.i >16, $1301
        jmp.b $13, <15
        seq.i $-1328, $-1225
        jmp.b $10, {23
        seq.i $3556, $3659
        jmp.b $8, }21
        seq.i $1997, $2100
        jmp.b $6, }6
        seq.i $438, $541
        djn.a $4, {4
        seq.i $-1121, $-1018
        jmp.b $2, {2
        jmz.f $47, $-2895
        mul.b *13, $3
        sne.i $-97, @2
        add.ab #103, $1
        mov.i $12, $1182
        mov.ba $-1, $-1
        add.f $10, $-2
        mov.i $9, *-3
        mov.i $8, @-4
        djn.b $-3, #16
        jmp.b $37, $3327
        dat.f $0, $2548
        dat.f $0, $1769
        dat.f $2, $990
        dat.f $-3, $211
        dat.f $-2, $-568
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
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        mov.i $13, $3024
        mov.i $13, $3024
        mov.i $13, $3024
        mov.i $13, $3024
        mov.i $13, $3024
        mov.i $13, $3024
        mov.i $13, $3024
        mov.i $13, $3024
        mov.i $13, $3024
        jmp.b $3016, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        mov.ab #25, #9
        mov.i <-1, <6
        mov.i <527, }-842
        add.f <0, >0
        mov.i $4, @-2
        jmn.b $-4, $-5
        spl.b >-6, >1990
        jmz.b @0, $-1310
        dat.f <7, <1
        end start
