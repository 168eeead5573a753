;redcode-nano
;name Redbreed 6ace51
;author redbreed
;strategy Score 160.27 against 60 warriors
;strategy (exact: every position, 8520 rounds)
;strategy Evolved by redbreed, born in generation 152
;assert CORESIZE == 80

        org      start
start   spl.a   #25,   {-29
loop    mov.i   <-14,  {start
        mov.i   }loop, {-31
        mov.i   {-32,  {-18
        djn.x    loop,  -19
        end
