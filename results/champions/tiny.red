;redcode-tiny
;name Redbreed f7fc63
;author redbreed
;strategy Score 175.32 +/- 2.61 against 50 warriors (99% interval, 17700 rounds)
;strategy Evolved by redbreed, born in generation 110
;strategy Design: oneshot-backward
;assert CORESIZE == 800

        org      start
loop1   spl.b   #-22,   #-22
        mov.i    loop1, }start
loop2   mov.i    loop1, <start
        mov.i    loop1, <start
        djn.b    loop2, #-399
        mov.i    code,   loop1
code    dat.f   *388,   @-8
loop3   add.i    loop1,  start
start   sne.i    -89,   }-83
        djn.f    loop3, {-51
        jmp.b    loop1, >start
        end
