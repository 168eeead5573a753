;redcode-tiny
;name CMP Carpet
;author redbreed project
;strategy Compares two near cells and carpets the span with SPL, then a multipass clear
;recipe body=cmp-carpet:step=772,loops=174,fuse=124,hop=6
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 800
        dat.f $0, $50
        add.f $10, $1
        seq.i $-28, $-34
        slt.a #23, $-1
        djn.b $-3, #174
        mov.b $-3, $-5
        mov.ab #5, $3
        mov.i $4, >-7
        mov.i $3, >-8
        djn.b $-2, #0
        jmn.b $-9, $-6
        spl.b #-28, #-28
        mov.i @2, >-12
        mov.i @1, >-13
        djn.f $-2, {2
        dat.f <-266, $19
        spl.b #124, $19
        end 2
