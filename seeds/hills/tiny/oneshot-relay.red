;redcode-tiny
;name Oneshot Relay
;author redbreed project
;strategy Hands its find to a clear in which each pass names the bomb of the next
;recipe body=oneshot-relay:step=41,hop=14,first=60,trail=705,stream=675,gap=0,apart=4,skip=2,passes=2,stream-form=0,probe=0
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 800
        dat.f $2, $0
        dat.f $2, $7
        spl.b #1, $7
        mov.i *-3, >-3
        mov.i *-4, >-4
        djn.f $-2, {-125
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        add.f $5, $1
        sne.i $74, }60
        djn.f $-2, <-95
        mov.b $-2, $-13
        jmp.b $-12, $0
        dat.f $41, $41
        end 11
