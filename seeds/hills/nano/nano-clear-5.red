;redcode-nano
;name Nano Clear 5
;author redbreed project
;strategy A self-splitting loop of three moving attacks
;recipe body=nano-clear:first=69,mark=30,source1=16,source2=57,source3=68,target2=26,target3=46,trail=34,mark-form=1,from-form=2,second-form=1,third-form=1,loop-form=0
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 80
        spl.b #-11, >30
        mov.i <16, {-1
        mov.i >-23, <26
        mov.i <-12, <-34
        djn.f $-2, <34
        end 0
