;redcode-nano
;name Nano Strike 7
;author redbreed project
;strategy One quick bomb, then a self-splitting clear
;recipe body=nano-strike:near=60,far=23,first=75,mark=43,source1=49,source2=11,target2=22,trail=30,shot-form=0,mark-form=1,from-form=1,second-form=2,trail-form=0
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 80
        mov.i >-20, $23
        spl.b #-5, >-37
        mov.i >-31, {-1
        mov.i >11, {-2
        djn.f $-2, <30
        end 0
