;redcode-tiny
;name Oneshot Latch 2
;author redbreed project
;strategy A find writes a SPL over the scan's jump, which opens the way to a forward clear
;recipe body=oneshot-latch:step=24,hop=12,first=48,trail=700,fuse=500,tail=643,skip=5,apart=0,probe=0,trail-form=1,rate=1,kill-form=0,stun-form=0
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 800
        add.f $9, $1
        seq.i $60, }48
        mov.i $7, $1
        djn.f $-3, <-100
        mov.i $5, >-3
        mov.i $4, >-4
        djn.b $-2, #-300
        mov.i $1, $2
        dat.f $-157, $13
        spl.b #24, $24
        end 1
