;redcode-94
;name Stone Clear Imp
;author redbreed project
;strategy A stone that turns into a gated DAT clear, and a growing imp spiral
;strategy Idea from Anders Ivner's imp rings.
;assert 1
;@blueprint body stone-clear-imp
;@fits CORESIZE >= 2000
;@fits MAXPROCESSES >= 64
;@weight 12
;@boots
;@quickscan 95

third   equ     ((CORESIZE+1)/3)            ; the step of the commonest imps
step    equ     (CORESIZE*965/8000)         ;@range 1 .. CORESIZE-1 if gcd(step,CORESIZE) <= 10 && mingap(0:step:24) >= CORESIZE/100
; THROWS: before a bomb lands on GATE and starts the clear
throws  equ     (CORESIZE*700/8000)         ;@range CORESIZE/20 .. CORESIZE/4
gap     equ     5                           ;@range 2 .. 20
points  equ     3                           ;@oneof 3 7 11 13 17 19
stride  equ     ((CORESIZE+1)/3)            ;@inverse points
; PATH: from the launcher to the spiral's tail
path    equ     (CORESIZE*1507/8000)        ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
scuff   equ     (CORESIZE*941/8000)         ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
home1   equ     (CORESIZE*5523/8000)        ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
home2   equ     (CORESIZE*7306/8000)        ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
gate    equ     (pump-gap)

        org     start
start   spl     1, <CORESIZE*3/11           ; eight processes in step
        spl     1, <CORESIZE*5/11
        spl     1, <CORESIZE*8/11
        mov.i   <origin, {first
        mov.i   <second, {second
;@choice share
first   djn.b   home1, #8                   ; all but one process go to the stone
;@or
;|first   djn.b   home1, #1             ; the spiral takes the first process, not the last
;@end
second  jmp     home2, spring+8
origin  dat     0, pump+8
pump    spl     #0, 0
;@choice throw-form
throw   mov.i   kill, }gate-(step*throws)
;@or
;|throw   mov.i   kill, {gate-(step*throws)
;@or
;|throw   mov.i   kill, @gate-(step*throws)
;@end
        mov.i   kill, @throw
        add.ab  #step, throw
        jmz.b   throw, gate
purge   mov.i   kill, >gate
        djn.f   purge, >gate
kill    dat     <third, kill+2-gate
; Each new process joins the spiral's head; the MOV lays a path for its tail.
spring  spl     #0, #path
        add.a   #stride+1, vault
        mov.i   imp, >spring
vault   djn.f   spring+path-(2*(stride+1)), {scuff
;@choice imp
imp     mov.i   #path, stride
;@or
;|imp     mov.i   #stride, *0
;@end
        for     3
        dat     0, 0
        rof
        end
