;redcode-94
;name Clear Imp
;author redbreed project
;strategy A DAT clear behind an imp gate, and a growing imp spiral
;strategy Idea from Anders Ivner's imp rings.
;assert 1
;@blueprint body clear-imp
;@fits CORESIZE >= 2000
;@fits MAXPROCESSES >= 64
;@weight 8
;@boots
;@quickscan 90

third   equ     ((CORESIZE+1)/3)            ; the step of the commonest imps
gap     equ     5                           ;@range 2 .. 20
points  equ     3                           ;@oneof 3 7 11 13 17 19
stride  equ     ((CORESIZE+1)/3)            ;@inverse points
; PATH: from the launcher to the spiral's tail
path    equ     (CORESIZE*4328/8000)        ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
scuff   equ     (CORESIZE*7499/8000)        ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
home1   equ     (CORESIZE*7440/8000)        ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
home2   equ     (CORESIZE*4272/8000)        ;@range MAXLENGTH .. CORESIZE-MAXLENGTH
gate    equ     (guard-gap)

        org     start
start   spl     2, <CORESIZE*4/13           ; six processes copy six lines at once
        spl     1, <CORESIZE*9/13
origin  spl     1, guard+6
        mov.i   <origin, {first
        mov.i   <second, {second
;@choice share
first   djn.b   home1, #6                   ; all but one process go to the first part
;@or
;|first   djn.b   home1, #1             ; the spiral takes the first process, not the last
;@end
second  jmp     home2, spring+6
guard   spl     #0, 0
purge   mov.i   kill, >gate
        djn.f   purge, >gate
kill    dat     <third, kill+2-gate
        dat     0, 0
        dat     0, 0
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
        dat     0, 0
        end
