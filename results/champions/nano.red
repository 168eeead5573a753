;redcode-nano
;name Redbreed a4b567
;author redbreed
;strategy Score 159.42 against 60 warriors
;strategy (exact: every position, 8520 rounds)
;strategy Evolved by redbreed, born in generation 270
;assert CORESIZE == 80

        org      start
start   spl.a   #29,   <-25
loop    mov.i   <-18,  {start
        mov.i   }loop, <-27
        djn.x    loop, <-15
        djn.b    -16,  *-23
        end
