;redcode-tiny
;name Oneshot Latch
;author redbreed project
;strategy A find writes a SPL over the scan's jump, which opens the way to a forward clear
;recipe body=oneshot-latch:step=28,hop=15,first=278,trail=253,fuse=299,tail=643,skip=5,apart=2,probe=0,trail-form=1,rate=0,kill-form=0,stun-form=0
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 800
        add.f $12, $1
        seq.i $293, }278
        mov.i $10, $1
        djn.f $-3, <253
        mov.i $8, >-3
        mov.i $7, >-4
        mov.i $6, >-5
        djn.b $-3, #299
        mov.i $1, $4
        dat.f $-157, $16
        dat.f $0, $0
        dat.f $0, $0
        spl.b #28, $28
        end 1
