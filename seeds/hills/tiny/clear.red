;redcode-tiny
;name Clear
;author redbreed project
;strategy Multipass core clear, SPL and then DAT, behind an imp gate
;recipe body=clear:first=147,gap=7,skip=7
;recipe decoy=decoy-maker:strokes=2,place=307
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 800
        mov.i <310, <312
        mov.i <312, <314
        jmp.b $10, $0
        dat.f $147, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $20, <267
        spl.b #13, $-5
        mov.i @3, }-10
        mov.i @2, }-11
        djn.f $-2, }-12
        dat.f $0, $-4
        end 0
