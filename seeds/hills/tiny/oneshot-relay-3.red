;redcode-tiny
;name Relay Oneshot 3
;author redbreed project
;strategy Hands its find to a clear in which each pass names the bomb of the next
;recipe body=oneshot-relay:step=729,hop=-7,first=660,trail=223,
;recipe+ stream=527,gap=0,apart=4,skip=5,passes=1,stream-form=0,probe=0
;recipe layout:order=100,fill=20,gap1=3,gap2=8,gap3=1,gap4=1
;assert CORESIZE == 800
        dat.f $2, $0
        dat.f $1, $10
        spl.b #1, $10
        mov.i *-3, >-3
        mov.i *-4, >-4
        djn.f $-2, {-273
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        add.f $5, $1
start   sne.i $-147, }-140
        djn.f $-2, <223
        mov.b $-2, $-13
        jmp.b $-12, $0
        dat.f $-71, $-71
        end start
