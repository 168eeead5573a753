;redcode-nano
;name Nano Clear
;author redbreed project
;strategy A self-splitting loop of three moving attacks
;recipe body=nano-clear:first=74,mark=25,source1=28,source2=20,source3=57,target2=50,target3=36,trail=67,mark-form=1,from-form=2,second-form=1,third-form=1,loop-form=0
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 80
        spl.b #-6, >25
        mov.i <28, {-1
        mov.i >20, <-30
        mov.i <-23, <36
        djn.f $-2, <-13
        end 0
