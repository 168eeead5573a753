;redcode-nano
;name Nano Clear 4
;author redbreed project
;strategy A self-splitting loop of three moving attacks
;recipe body=nano-clear:first=40,mark=14,source1=22,source2=26,source3=52,target2=75,target3=47,trail=65,mark-form=1,from-form=0,second-form=1,third-form=1,loop-form=0
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 80
        spl.b #40, >14
        mov.i >22, {-1
        mov.i >26, <-5
        mov.i <-28, <-33
        djn.f $-2, <-15
        end 0
