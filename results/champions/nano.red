;redcode-nano
;name Redbreed e84b79
;author redbreed
;strategy Score 170.10 against 50 warriors (exact: every position, 7100 rounds)
;strategy Evolved by redbreed, born in generation 156
;assert CORESIZE == 80

        org      start
start   spl.x   #-17,   <34
        mov.i   <start, {-17
loop    mov.i   <-13,   <start
        mov.i   }loop,  <-31
        djn.f    loop,  <-32
        end
