;redcode-tiny
;name Backward Oneshot 4
;author redbreed project
;strategy Scans down the core, then clears backward from the find with SPL and DAT
;recipe body=oneshot-backward:step=19,hop=14,first=68,trail=98,
;recipe+ fuse=140,tail=178,skip=9,apart=2,stun-form=2,rate=0,probe=0,
;recipe+ trail-form=0
;recipe quickscan=open-strikes:idle=0,lead=66,trail=42,places=1,
;recipe+ strike=2
;recipe layout:order=37,fill=0,gap1=5,gap2=1,gap3=3,gap4=7
;assert CORESIZE == 800
        spl.b #-19, <-19
        mov.i $-1, <9
        mov.i $-2, <8
        mov.i $-3, <7
        djn.b $-3, #140
        mov.i $1, $-5
        dat.f $178, $-19
        dat.f $0, $0
        dat.f $0, $0
        add.f $-9, $1
        sne.i $-82, }-68
        djn.f $-2, {98
        jmp.b $-12, >-2
start   mov.i >-388, $66
        mov.i >-332, $122
        mov.i >-275, $179
        mov.i >-218, $236
        mov.i >-162, $292
        mov.i >-105, $349
        jmp.b $-9, $0
        end start
