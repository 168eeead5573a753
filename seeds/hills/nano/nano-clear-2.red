;redcode-nano
;name Nano Clear 2
;author redbreed project
;strategy A self-splitting loop of three moving attacks
;recipe body=nano-clear:first=48,mark=52,source1=20,source2=22,source3=36,target2=64,target3=68,trail=69,mark-form=1,from-form=0,second-form=0,third-form=3,loop-form=1
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 80
        spl.b #-32, >-28
        mov.i >20, {-1
        mov.i >22, {-16
        mov.i {36, {-2
        djn.f $-3, <-11
        end 0
