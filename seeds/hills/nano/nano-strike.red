;redcode-nano
;name Nano Strike
;author redbreed project
;strategy One quick bomb, then a self-splitting clear
;recipe body=nano-strike:near=34,far=27,first=8,mark=21,source1=47,source2=56,target2=53,trail=73,shot-form=0,mark-form=1,from-form=2,second-form=0,trail-form=0
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 80
        mov.i >34, $27
        spl.b #8, >21
        mov.i }-33, }-1
        mov.i >-24, <-27
        djn.f $-2, <-7
        end 0
