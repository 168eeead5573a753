;redcode-nano
;name Nano Clear 3
;author redbreed project
;strategy A self-splitting loop of three moving attacks
;recipe body=nano-clear:first=53,mark=62,source1=73,source2=44,source3=35,target2=32,target3=43,trail=21,mark-form=1,from-form=0,second-form=0,third-form=3,loop-form=0
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 80
        spl.b #-27, >-18
        mov.i >-7, {-1
        mov.i >-36, {32
        mov.i {35, {-2
        djn.f $-2, <21
        end 0
