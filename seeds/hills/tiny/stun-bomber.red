;redcode-tiny
;name Stun Bomber
;author redbreed project
;strategy Incendiary or SPL/JMP bombs, then a multipass clear
;recipe body=stun-bomber:step=345,loops=32,phase=13,hop=31,fuse=504,bomb=0
;recipe quickscan=quickscan-blind:strikes=5,first=724,step=705,field=0
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 800
        mov.i {-76, {-171
        mov.i {-267, {-362
        mov.i {342, {247
        mov.i {151, {56
        mov.i {-40, {-135
        jmp.b $3, $0
        dat.f $0, $50
        dat.f $0, $0
        add.ab #345, $2
        mov.i $9, @1
        mov.i $2, *13
        djn.b $-3, #32
        spl.b #0, $-30
        mov.i @2, >-7
        mov.i @1, >-8
        djn.f $-2, {2
        dat.f <-266, $14
        spl.b #-296, $14
        mov.i $31, >31
        end 0
