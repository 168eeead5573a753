;redcode-94
;name Open stone
;author redbreed project
;strategy A loop that throws bombs at even steps, and may turn into a clear behind a gate.
;strategy Idea from A. K. Dewdney's Dwarf, and Matthew Householder's Stone.
;assert 1
;@blueprint body open-stone
;@fits CORESIZE >= 200 && MAXLENGTH >= 10
;@open
;@pairs
;@weight 6
;@quickscan 90

pumps   equ     1                       ;@range 0 .. 2
follows equ     0                       ;@range 0 .. 2
extras  equ     0                       ;@oneof 0 0 0 0 0 0 0 0 0 1
step    equ     CORESIZE/7              ;@range 1 .. CORESIZE-1
;@choice steps
other   equ     (-step)
;@or
;|other equ     step
;@or
;|other equ     CORESIZE/5              ;@range 1 .. CORESIZE-1
;@end

        spl     0, <CORESIZE/13         ;@free pump b-far times pumps
loop
;@order
;@choice throw
throw   mov     <CORESIZE/3, CORESIZE/11 ;@free throw a-far b-far
;@or
;|throw mov     bomb, CORESIZE/11       ;@free throw b-far
;@end
;@next
        mov     bomb, @throw            ;@free follow b-pointer times follows
        mov     0, 0                    ;@free extra line times extras
;@next
        add     bomb, throw
;@end
;@choice ending
        djn     loop, <CORESIZE/17      ;@free stream modifier b-far
;@or
; The clear begins when a bomb lands on the gate.
;|gap   equ     5                       ;@range 3 .. 20
;|      jmz     loop, loop-gap
;|      mov     #bomb+2-loop+gap, loop-gap
;|wipe  mov     bomb, >loop-gap
;|      djn.f   wipe, >loop-gap         ;@free stream b-pointer
;@end
bomb    dat     <other, <step           ;@free bomb a-mode b-mode
        end
