;redcode-tiny
;name Silk 2
;author redbreed project
;strategy Three-stage silk paper whose bombs break imp spirals
;recipe body=silk:hop1=569,hop2=48,hop3=515,aim=397,trail=130,away=131,twin=1,mark-form=1,carpet-form=1,leap-form=1,bomb=0
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 800
        spl.b $1, <218
        spl.b $1, <363
        spl.b $1, <-219
        spl.b @0, <-231
        mov.i }-1, >-1
        spl.b @0, >48
        mov.i }-1, >-1
        mov.i $3, }397
        mov.i {-3, {1
        jmp.b $-285, <130
        dat.f <267, <-266
        end 0
