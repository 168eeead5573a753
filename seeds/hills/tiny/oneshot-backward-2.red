;redcode-tiny
;name Oneshot Backward 2
;author redbreed project
;strategy Scans down the core, then clears backward from the find with SPL and DAT
;recipe body=oneshot-backward:step=28,hop=8,first=80,trail=749,fuse=706,tail=726,skip=2,apart=0,stun-form=0,rate=1,probe=0,trail-form=0
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 800
        spl.b #-28, $-28
        mov.i $-1, <6
        mov.i $-2, <5
        djn.b $-2, #-94
        mov.i $1, $-4
        dat.f $-74, $-9
        add.f $-6, $1
        sne.i $-88, }-80
        djn.f $-2, {-51
        jmp.b $-9, >-2
        end 7
