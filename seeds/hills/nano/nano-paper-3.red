;redcode-nano
;name Nano Paper 3
;author redbreed project
;strategy A three-line silk paper with one attack
;recipe body=nano-paper:mark1=72,mark2=19,hop=21,source=15,target=54,feed-form=0,mark-form=2,attack=3
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 80
        spl.b $1, <-8
        spl.b $1, {19
        spl.b @0, }21
        mov.i }-1, >-1
        djn.f $-2, {-26
        end 0
