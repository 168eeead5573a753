;redcode-tiny
;name Silk Bomber
;author redbreed project
;strategy Silk paper whose copies each go on to bomb
;recipe body=silk-bomber:spread1=74,spread2=164,pace=289,source=631,target=301,away=338,twin=1,engine=2
;recipe quickscan=quickscan-blind:strikes=6,first=400,step=262,field=0
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 800
        mov.i {400, {-138
        mov.i {123, {385
        mov.i {-154, {108
        mov.i {369, {-169
        mov.i {92, {354
        mov.i {-185, {77
        spl.b $1, <218
        spl.b $1, <363
        spl.b $1, <-219
        spl.b @0, <74
        mov.i }-1, >-1
        spl.b @0, >164
        mov.i }-1, >-1
        spl.b @0, }289
        mov.i }-1, >-1
        mov.i #-169, }301
        mov.i #301, }-169
        end 0
