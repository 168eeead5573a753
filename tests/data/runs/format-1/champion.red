;redcode-nano
;name Redbreed 8f5b25
;author redbreed
;strategy Score 228.87 against 4 warriors (exact: every position, 568 rounds)
;strategy Holdout 279.58 against 1 warrior (exact: every position, 142 rounds)
;strategy Evolved by redbreed, born in generation 1
;strategy Descends from Clear by test
;assert CORESIZE == 80

        org      start
start   spl.b   #0,     0
loop    mov.i    2,    <-3
        djn.f    loop, <-20
        end
