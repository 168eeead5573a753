;redcode-nano
;name Nano Strike 2
;author redbreed project
;strategy One quick bomb, then a self-splitting clear
;recipe body=nano-strike:near=30,far=22,first=8,mark=32,source1=43,source2=57,target2=42,trail=74,shot-form=0,mark-form=0,from-form=2,second-form=0,trail-form=0
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 80
        mov.i >30, $22
        spl.b #8, <32
        mov.i }-37, }-1
        mov.i >-23, <-38
        djn.f $-2, <-6
        end 0
