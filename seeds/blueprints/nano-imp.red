;redcode-94
;name Nano Imp
;author redbreed project
;strategy A pump of imps that scratches the core as it runs
;assert 1
;@blueprint body nano-imp
;@fits CORESIZE < 400
;@quickscan 0
;@weight 5

points  equ     3                           ;@oneof 3 7 11 13
stride  equ     ((CORESIZE+1)/3)            ;@inverse points
mark    equ     (CORESIZE*58/80)            ;@range 1 .. CORESIZE-1
scuff   equ     (CORESIZE*69/80)            ;@range 1 .. CORESIZE-1
source  equ     (CORESIZE*50/80)            ;@range 1 .. CORESIZE-1
target  equ     (CORESIZE*52/80)            ;@range 1 .. CORESIZE-1

        org     start
start   spl     #stride, <mark
        mov.i   >source, {target
        add.a   start, vault
vault   spl     imp-stride, <scuff
imp     mov.i   #0, stride
        end
