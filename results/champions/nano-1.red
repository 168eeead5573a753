;redcode-nano
;name Redbreed 3ce543
;author redbreed
;strategy Score 165.46 against 50 warriors (exact: every position, 7100 rounds)
;strategy Evolved by redbreed, born in generation 30
;assert CORESIZE == 80

        org      start
start   spl.i   #0,    <-12
        mov.i   <-37,  <-2
loop    mov.i   <25,   <-38
        mov.i   {loop, <-15
        djn.f    loop, <-33
        end
