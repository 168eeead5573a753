;redcode-tiny
;name Stone
;author redbreed project
;strategy Self-splitting stone whose bomb holds two pointers that run opposite ways
;recipe body=stone:step=290,first=1,second=414,stream=109,apart=0,throw=0,stream-form=0
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 800
        spl.b #-290, $290
        mov.i $4, *4
        add.f $-2, $3
        mov.i $2, @2
        djn.f $-3, <109
        dat.f $-289, $-96
        end 0
