;redcode-tiny
;name Tiny Stone Imp
;author redbreed project
;strategy A volley, then a four-line stone beside a four-line imp paper
;recipe body=tiny-stone-imp:points=3,volley=6,near=112,far=402,space=-11,home1=327,home2=378,step=240,source=213,target=651,stream=670,sting=265,spot=194,stone=1,sting.2=2
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 800
        mov.i {101, $391
        mov.i {90, $380
        mov.i {79, $369
        mov.i {68, $358
        mov.i {57, $347
        mov.i {46, $336
        spl.b $1, {246
        spl.b $1, {-247
        mov.i <1, {1
        spl.b $327, $7
        mov.i <1, {1
        jmp.b $378, $9
        spl.b #0, <-130
        mov.i #1, {1
        add.ba #-149, #240
        djn.f $-2, <213
        spl.b @0, <268
        mov.i }-1, >-1
        spl.b $-266, <194
        mov.i #265, $267
        end 0
