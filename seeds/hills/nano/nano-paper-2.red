;redcode-nano
;name Nano Paper 2
;author redbreed project
;strategy A three-line silk paper with one attack
;recipe body=nano-paper:mark1=49,mark2=56,hop=62,source=32,target=74,feed-form=1,mark-form=1,attack=3
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 80
        spl.b $2, <-31
        spl.b $1, {-24
        spl.b @0, >-18
        mov.i }-1, >-1
        djn.f $-2, {-6
        end 0
