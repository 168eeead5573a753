;redcode-tiny
;name CMP Scanner
;author redbreed project
;strategy Compares two cells and stuns both, then a multipass clear
;recipe body=cmp-scanner:step=388,loops=235,fuse=558,hop=8,bomb=1
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 800
        dat.f $0, $50
        add.f $10, $1
        seq.i $388, $380
        slt.a #27, $-1
        djn.b $-3, #235
        mov.i $13, *-3
        mov.i $11, {-4
        mov.i $11, @-5
        mov.i $9, <-6
        nop.f }-7, >-7
        jmn.b $-9, $-6
        spl.b #388, #388
        mov.i @2, >-12
        mov.i @1, >-13
        djn.f $-2, {2
        dat.f <-266, $19
        spl.b #-242, $19
        spl.b #0, $-7
        jmp.b $-1, $0
        end 2
