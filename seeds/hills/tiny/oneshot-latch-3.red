;redcode-tiny
;name Latching Oneshot 3
;author redbreed project
;strategy A find writes a SPL over the scan's jump, which opens the way to a forward clear
;recipe body=oneshot-latch:step=91,hop=16,first=296,trail=206,fuse=267,
;recipe+ tail=712,skip=13,apart=0,probe=0,trail-form=0,rate=2,
;recipe+ kill-form=1,stun-form=0
;recipe quickscan=open-strikes:idle=0,lead=45,trail=26,places=2,
;recipe+ strike=0
;recipe layout:order=88,fill=20,gap1=5,gap2=2,gap3=7,gap4=2
;assert CORESIZE == 800
        add.f $11, $1
        seq.i $312, }296
        mov.i $9, $1
        djn.f $-3, {206
        mov.i $7, >-3
        mov.i $6, >-4
        mov.i $5, >-5
        mov.i $4, >-6
        djn.b $-4, #267
        mov.i $1, $2
        dat.f <-88, $23
        spl.b #91, $91
start   mov.i {357, $-391
        mov.i {304, $-340
        mov.i {251, $-289
        mov.i {198, $-238
        mov.i {145, $-187
        mov.i {92, $-136
        mov.i {39, $-85
        jmp.b $-18, $0
        end start
