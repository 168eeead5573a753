;redcode-tiny
;name Vampire
;author redbreed project
;strategy Fangs lead the enemy into a pit, whose captives then set off the clear
;recipe body=vampire:step=737,bites=69,first=49,patience=129,rate=0
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 800
        spl.b #0, $0
        djn.b $-1, #129
        jmp.b $-2, >2
        dat.f $0, $49
        dat.f $0, $0
        jmp.b $-351, $346
        add.f $3, $-1
        mov.i $-2, @-2
        jmz.f $-2, $-4
        spl.b #63, #-63
        mov.i $2, >-7
        djn.f $-1, >-8
        dat.f <267, $11
        end 6
