;redcode-nano
;name Continuous Imp
;author redbreed project
;strategy An imp spiral that grows for as long as its launcher lives
;recipe body=imp-continuous:points=3,path=30,scuff=65,imp=0
;recipe layout:order=0,fill=0,gap1=8,gap2=1,gap3=1,gap4=1
;assert CORESIZE == 80
        spl.b #0, #30
        add.a #28, $2
        mov.i $2, >-2
        djn.f $-29, {-15
        mov.i #30, $27
        end 0
