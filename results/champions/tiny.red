;redcode-tiny
;name Redbreed dd87b6
;author redbreed
;strategy Score 173.73 against 50 warriors (exact: every position, 76100 rounds)
;strategy Evolved by redbreed, born in generation 174
;strategy Design: oneshot-backward
;assert CORESIZE == 800

        org      start
loop1   spl.b   #-20,    -20
        mov.i    loop1, }start
loop2   mov.i    loop1, <start
        mov.i    loop1, <start
        djn.b    loop2, #394
        mov.i    code,   loop1
code    dat.f    -55,   #-8
loop3   add.f    loop1,  start
start   sne.i    -84,   }-78
        djn.f    loop3, {-54
        jmp.b    loop1, {start
        end
