;redcode-tiny
;name Tiny Clear
;author redbreed project
;strategy A volley, then a multipass clear too small for most scanners to meet
;recipe body=tiny-clear:volley=5,near=417,far=597,space=23,first=40,mark=410,tail=556,skip=27,gap=2,fuse=500,mark-form=1,rate=0,kill-form=2
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 800
        dat.f $0, $40
        dat.f $0, $0
        dat.f $0, $0
        spl.b #0, {-390
        mov.i @2, >-4
        mov.i @1, >-5
        djn.f $-2, {2
        dat.f >-244, $9
        spl.b #-300, $35
        mov.i {-360, $-180
        mov.i {-337, $-157
        mov.i {-314, $-134
        mov.i {-291, $-111
        mov.i {-268, $-88
        jmp.b $-11, <-383
        end 9
