;redcode-tiny
;name Sweeper
;author redbreed project
;strategy Wipes each find to its end with SPL, and on later laps with DAT
;recipe body=sweeper:step1=12,step2=9,first=38,second=430,laps=14,gap=1,speed=0
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 800
        dat.f $-370, $38
        dat.f $0, $0
        mov.i $14, >-2
        mov.i *-1, >-3
        jmn.f $-2, @-4
        add.f $10, $-5
        sne.f *-6, @-6
        add.f $8, $-7
        jmn.f $3, @-8
        jmz.f $-4, *-9
        mov.x $-10, $-10
        slt.b $-11, #19
        djn.b $-10, $-12
        djn.b $-8, #14
        jmp.b $-9, }-12
        dat.f $9, $12
        spl.b #0, {0
        dat.f $0, $0
        end 6
