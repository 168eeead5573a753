;redcode-nano
;name Nano Paper 6
;author redbreed project
;strategy A three-line silk paper with one attack
;recipe body=nano-paper:mark1=50,mark2=26,hop=65,source=73,target=46,feed-form=1,mark-form=1,attack=3
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 80
        spl.b $2, <-30
        spl.b $1, {26
        spl.b @0, >-15
        mov.i }-1, >-1
        djn.f $-2, {-34
        end 0
