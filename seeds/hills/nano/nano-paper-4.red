;redcode-nano
;name Nano Paper 4
;author redbreed project
;strategy A three-line silk paper with one attack
;recipe body=nano-paper:mark1=49,mark2=25,hop=29,source=79,target=73,feed-form=0,mark-form=1,attack=2
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 80
        spl.b $1, <-31
        spl.b $1, {25
        spl.b @0, >29
        mov.i }-1, >-1
        djn.f $-1, <-7
        end 0
