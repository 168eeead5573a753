;redcode-tiny
;name Tiny Clear 2
;author redbreed project
;strategy A volley, then a multipass clear too small for most scanners to meet
;recipe body=tiny-clear:volley=6,near=428,far=591,space=-67,first=72,
;recipe+ mark=451,tail=747,skip=13,gap=2,fuse=204,mark-form=0,rate=1,
;recipe+ kill-form=0
;recipe layout:order=80,fill=0,gap1=3,gap2=6,gap3=5,gap4=1
;assert CORESIZE == 800
        dat.f $0, $72
        dat.f $0, $0
        dat.f $0, $0
        spl.b #0, <-349
        mov.i @3, >-4
        mov.i @2, >-5
        mov.i @1, >-6
        djn.f $-3, {2
        dat.f $-53, $10
        spl.b #204, $22
start   mov.i {361, $-276
        mov.i {294, $-343
        mov.i {227, $390
        mov.i {160, $323
        mov.i {93, $256
        mov.i {26, $189
        jmp.b $-13, <-372
        end start
