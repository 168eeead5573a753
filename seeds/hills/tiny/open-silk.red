;redcode-tiny
;name Open silk
;author redbreed project
;strategy A paper whose processes run in step: each pair of lines splits first and copies after.
;strategy Idea from Juha Pohjalainen's silk; the line that aims itself from bvowk's evolved papers.
;recipe body=open-silk:engines=2,sweeps=1,hits=1,extras=0,spare=0,
;recipe+ ending=0,launch8-bm=7,launch8-b=-358,launch4-bm=7,
;recipe+ launch4-b=-217,launch2-bm=7,launch2-b=-247,launch1-bm=6,
;recipe+ launch1-b=258,boot=1,away=74,step3-bm=4,step3-b=-70,step2-bm=6,
;recipe+ step2-b=-313,step1-bm=7,step1-b=140,sweep=0,sweep1-am=4,
;recipe+ sweep1-a=-393,hit1-am=7,hit1-a=390,hit1-bm=6,hit1-b=-14,back=2,
;recipe+ stream-bm=4,stream-b=-379
;recipe quickscan=open-strikes:idle=0,lead=60,trail=25,places=3,
;recipe+ strike=0
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 800
start   mov.i {60, $104
        mov.i {148, $193
        mov.i {236, $281
        mov.i {325, $369
        mov.i {-387, $-342
        mov.i {-299, $-254
        mov.i {-210, $-166
        mov.i {-122, $-77
        spl.b $1, }-217
        spl.b $1, }-247
        mov.i $-1, #0
        mov.i <1, {1
        spl.b $74, $8
        spl.b @0, {-313
        mov.i }-1, >-1
        spl.b @0, }140
        mov.i }-1, >-1
        mov.i >-393, {0
        mov.i }390, {-14
        djn.f $-2, >-379
        end start
