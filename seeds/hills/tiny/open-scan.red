;redcode-tiny
;name Open one-shot
;author redbreed project
;strategy Scans until its first find, and then clears the core from there with SPL and with DAT.
;recipe body=open-scan:stride=1,step.2=274,hop=-7,first=278,gap=0,
;recipe+ skip=2,wipes=3,extras=0,apart=4,passes=1,stream-mod=4,
;recipe+ stream-bm=6,stream-b=-377,probe=0,look-bm=4,trail-bm=6,
;recipe+ trail-b=-276,leave-bm=1,leave-b=-272
;recipe layout:order=113,fill=100,gap1=8,gap2=4,gap3=3,gap4=0
;assert CORESIZE == 800
        dat.f $2, $0
        dat.f $1, $8
        spl.b #1, $8
        mov.i *-3, >-3
        mov.i *-4, >-4
        mov.i *-5, >-5
        djn.f $-3, {-377
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        add.f $5, $1
start   sne.i $271, >278
        djn.f $-2, {-276
        mov.b $-2, $-14
        jmp.b $-13, $-272
        dat.f $274, $274
        end start
