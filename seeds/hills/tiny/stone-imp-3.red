;redcode-tiny
;name Stone Imp 3
;author redbreed project
;strategy A stone and a growing imp spiral, each booted away
;strategy Idea from Anders Ivner's imp rings.
;recipe body=stone-imp:step=749,throws=244,stream=751,tip=28,points=3,
;recipe+ path=173,scuff=432,home1=670,home2=338,share=0,throw=0,rock=1,
;recipe+ imp=1
;recipe quickscan=open-strikes:idle=0,lead=83,trail=25,places=3,
;recipe+ strike=0
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 800
start   mov.i {83, $-371
        spl.b $2, <246
        spl.b $1, <-247
        spl.b $1, $11
        mov.i <-1, {2
        mov.i <2, {2
        djn.b $-130, #6
        jmp.b $338, $13
        spl.b #0, $0
        mov.i $4, @2
        add.ab #-51, $1
        mov.i $2, }-357
        djn.f $-3, <-49
        dat.f >28, >1
        spl.b #0, #173
        add.a #268, $2
        mov.i $2, >-2
        djn.f $-366, {-368
        mov.i #267, *0
        dat.f $0, $0
        end start
