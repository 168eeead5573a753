;redcode-nano
;name Nano Strike 6
;author redbreed project
;strategy One quick bomb, then a self-splitting clear
;recipe body=nano-strike:near=60,far=37,first=67,mark=69,source1=53,source2=45,target2=26,trail=42,shot-form=1,mark-form=1,from-form=0,second-form=0,trail-form=0
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 80
        mov.i <-20, $37
        spl.b #-13, >-11
        mov.i $-27, {-1
        mov.i >-35, <26
        djn.f $-2, <-38
        end 0
