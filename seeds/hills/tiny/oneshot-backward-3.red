;redcode-tiny
;name Oneshot Backward 3
;author redbreed project
;strategy Scans down the core, then clears backward from the find with SPL and DAT
;recipe body=oneshot-backward:step=21,hop=11,first=40,trail=740,fuse=500,tail=726,skip=2,apart=0,stun-form=0,rate=0,probe=0,trail-form=0
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 800
        spl.b #-21, $-21
        mov.i $-1, <7
        mov.i $-2, <6
        mov.i $-3, <5
        djn.b $-3, #-300
        mov.i $1, $-5
        dat.f $-74, $-10
        add.f $-7, $1
        sne.i $-51, }-40
        djn.f $-2, {-60
        jmp.b $-10, >-2
        end 8
