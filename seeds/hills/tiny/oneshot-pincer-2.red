;redcode-tiny
;name Oneshot Pincer 2
;author redbreed project
;strategy Scans up and down the core at once, then clears onward from both places
;recipe body=oneshot-pincer:up=17,down=19,first=50,second=70,trail=670,fuse=504,skip=10,probe=2,trail-form=1
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 800
        add.f $4, $1
        sne.i }-70, $50
        djn.f $-2, <-130
        mov.a $-2, $7
        spl.b #-19, $17
        mov.i $-1, >-4
        mov.i $-2, {4
        djn.b $-2, #-296
        mov.i $1, $-4
        dat.f $-19, $19
        end 1
