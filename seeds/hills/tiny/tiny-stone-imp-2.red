;redcode-tiny
;name Tiny Stone Imp 2
;author redbreed project
;strategy A volley, then a four-line stone beside a four-line imp paper
;recipe body=tiny-stone-imp:points=3,volley=5,near=513,far=610,space=54,home1=509,home2=135,step=146,source=109,target=588,stream=421,sting=1,spot=749,stone=1,sting.2=2
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 800
        mov.i {-233, $-136
        mov.i {-179, $-82
        mov.i {-125, $-28
        mov.i {-71, $26
        mov.i {-17, $80
        spl.b $1, {246
        spl.b $1, {-247
        mov.i <1, {1
        spl.b $-291, $7
        mov.i <1, {1
        jmp.b $135, $9
        spl.b #0, <-379
        mov.i #1, {1
        add.ba #-212, #146
        djn.f $-2, <109
        spl.b @0, <268
        mov.i }-1, >-1
        spl.b $-266, <-51
        mov.i #1, $267
        end 0
