;redcode-nano
;name Nano Strike 3
;author redbreed project
;strategy One quick bomb, then a self-splitting clear
;recipe body=nano-strike:near=41,far=25,first=71,mark=44,source1=16,source2=17,target2=50,trail=35,shot-form=1,mark-form=1,from-form=1,second-form=2,trail-form=0
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 80
        mov.i <-39, $25
        spl.b #-9, >-36
        mov.i >16, {-1
        mov.i >17, {-2
        djn.f $-2, <35
        end 0
