;redcode-nano
;name Nano Clear 6
;author redbreed project
;strategy A self-splitting loop of three moving attacks
;recipe body=nano-clear:first=43,mark=59,source1=30,source2=18,source3=10,target2=67,target3=48,trail=70,mark-form=1,from-form=2,second-form=0,third-form=0,loop-form=0
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 80
        spl.b #-37, >-21
        mov.i <30, {-1
        mov.i >18, {-13
        mov.i >10, {-32
        djn.f $-2, <-10
        end 0
