;redcode-tiny
;name Stone Imp
;author redbreed project
;strategy A stone and a growing imp spiral, each booted away
;recipe body=stone-imp:step=439,throws=327,stream=594,tip=8,points=3,path=489,scuff=474,home1=606,home2=176,share=0,throw=0,rock=1,imp=1
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 800
        spl.b $2, <246
        spl.b $1, <-247
        spl.b $1, $11
        mov.i <-1, {2
        mov.i <2, {2
        djn.b $-194, #6
        jmp.b $176, $13
        spl.b #0, $0
        mov.i $4, @2
        add.ab #-361, $1
        mov.i $2, }-354
        djn.f $-3, <-206
        dat.f >8, >1
        spl.b #0, #-311
        add.a #268, $2
        mov.i $2, >-2
        djn.f $-50, {-326
        mov.i #267, *0
        dat.f $0, $0
        end 0
