;redcode-nano
;name Redbreed 00c4f3
;author redbreed
;strategy Score 166.62 against 50 warriors (exact: every position, 7100 rounds)
;strategy Evolved by redbreed, born in generation 28
;strategy Descends from Redbreed 3ce543 by redbreed
;assert CORESIZE == 80

        org      start
start   spl.a   #15,   <-12
        mov.i   <-36,  <-3
loop    mov.i   <26,   <-37
        mov.i   {loop, <-15
        djn.x    loop, <-34
        end
