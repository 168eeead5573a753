;redcode-tiny
;name Clear 2
;author redbreed project
;strategy Multipass core clear, SPL and then DAT, behind an imp gate
;recipe body=clear:first=137,gap=3,skip=4
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 800
        dat.f $137, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $0, $0
        dat.f $13, <267
        spl.b #9, $-5
        mov.i @3, }-6
        mov.i @2, }-7
        djn.f $-2, }-8
        dat.f $0, $-4
        end 5
