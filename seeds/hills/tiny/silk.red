;redcode-tiny
;name Silk
;author redbreed project
;strategy Three-stage silk paper whose bombs break imp spirals
;recipe body=silk:hop1=145,hop2=168,hop3=131,aim=687,trail=514,away=381,twin=1,mark-form=1,carpet-form=1,leap-form=1,bomb=0
;recipe quickscan=quickscan-compact:duos=0,volleys=15,aim=0,hop=10,factor=157,order=0,engine=0
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 800
        sne.i $269, $279
        seq.i {4, $170
        jmp.b $3, }3
        sne.i $50, $60
        jmp.b $4, $0
        mul.ab #157, #108
        mov.i $-20, >-1
        djn.b $-1, #15
        spl.b $1, <218
        spl.b $1, <363
        spl.b $1, <-219
        spl.b @0, <145
        mov.i }-1, >-1
        spl.b @0, >168
        mov.i }-1, >-1
        mov.i $3, }-113
        mov.i {-3, {1
        jmp.b $131, <-286
        dat.f <267, <-266
        end 0
