;redcode-nano
;name Nano Paper
;author redbreed project
;strategy A three-line silk paper with one attack
;recipe body=nano-paper:mark1=45,mark2=29,hop=65,source=79,target=24,feed-form=1,mark-form=0,attack=2
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 80
        spl.b $2, <-35
        spl.b $1, {29
        spl.b @0, <-15
        mov.i }-1, >-1
        djn.f $-1, <24
        end 0
