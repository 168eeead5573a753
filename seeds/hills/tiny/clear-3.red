;redcode-tiny
;name Clear 3
;author redbreed project
;strategy Multipass core clear, SPL and then DAT, behind an imp gate
;recipe body=clear:first=42,gap=1,skip=10
;recipe boot=boot-unrolled:away=634
;recipe quickscan=open-strikes:idle=0,lead=70,trail=26,places=2,
;recipe+ strike=0
;recipe layout:order=52,fill=0,gap1=4,gap2=0,gap3=0,gap4=8
;assert CORESIZE == 800
        dat.f $42, $0
        dat.f $0, $0
        dat.f $17, <267
        spl.b #7, $-5
        mov.i @3, }-4
        mov.i @2, }-5
        djn.f $-2, }-6
        dat.f $0, $-4
start   mov.i {334, $-378
        mov.i {245, $-291
        mov.i {156, $-204
        mov.i {67, $-117
        mov.i $-12, $-178
        mov.i $-6, $-172
        mov.i $-8, $-174
        mov.i $-10, $-176
        mov.i $-12, $-178
        mov.i $-14, $-180
        mov.i $-16, $-182
        jmp.b $-182, $0
        end start
