;redcode-nano
;name Nano Paper 5
;author redbreed project
;strategy A three-line silk paper with one attack
;recipe body=nano-paper:mark1=16,mark2=40,hop=62,source=79,target=41,feed-form=1,mark-form=1,attack=2
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 80
        spl.b $2, <16
        spl.b $1, {40
        spl.b @0, >-18
        mov.i }-1, >-1
        djn.f $-1, <-39
        end 0
