;redcode-nano
;name Nano Strike 5
;author redbreed project
;strategy One quick bomb, then a self-splitting clear
;recipe body=nano-strike:near=51,far=11,first=74,mark=33,source1=30,source2=25,target2=43,trail=60,shot-form=0,mark-form=2,from-form=1,second-form=1,trail-form=0
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 80
        mov.i >-29, $11
        spl.b #-6, {33
        mov.i >30, {-1
        mov.i <25, <-37
        djn.f $-2, <-20
        end 0
