;redcode-tiny
;name Silk Imp
;author redbreed project
;strategy Silk paper whose copies launch imp spirals
;recipe body=silk-imp:points=3,seed1=191,seed2=569,sting=4,spot=326,away=502,twin=0,sting.2=0,imp=1
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 800
        spl.b $1, <218
        spl.b $1, <363
        spl.b $1, <-219
        mov.i <1, {1
        spl.b $-298, $9
        spl.b @0, >191
        mov.i }-1, >-1
        spl.b $-231, $0
        mov.i >-1, }-1
        spl.b @0, <268
        mov.i }-1, >-1
        mov.i #4, }326
        mov.i #267, *0
        end 0
