;redcode-nano
;name Nano Clear 7
;author redbreed project
;strategy A self-splitting loop of three moving attacks
;recipe body=nano-clear:first=70,mark=71,source1=76,source2=50,source3=54,target2=38,target3=19,trail=26,mark-form=1,from-form=2,second-form=0,third-form=1,loop-form=1
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 80
        spl.b #-10, >-9
        mov.i <-4, {-1
        mov.i >-30, {38
        mov.i <-26, <19
        djn.f $-3, <26
        end 0
