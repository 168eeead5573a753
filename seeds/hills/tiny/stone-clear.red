;redcode-tiny
;name Stone Clear
;author redbreed project
;strategy Bombs until its own tripwire is hit, then a DAT clear behind an imp gate
;recipe body=stone-clear:step=330,second=601,gap=2,throws=59,lob-form=2,rate=0
;recipe quickscan=quickscan-blind:strikes=3,first=341,step=379,field=0
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 800
        mov.i {341, {-80
        mov.i {298, {-123
        mov.i {255, {-166
        spl.b #330, #-330
        add.f $-1, $1
        mov.i {-274, $-199
        mov.i $4, *-1
        jmz.f $-3, $-6
        mov.i $2, >-7
        djn.f $-1, >-8
        dat.f <267, $11
        end 0
