;redcode-94
;name Redbreed 2135d2
;author redbreed
;strategy Score 219.00 +/- 19.32 against 4 warriors (99% interval, 200 rounds)
;strategy Holdout 262.50 +/- 16.31 against 1 warrior (99% interval, 200 rounds)
;strategy Evolved by redbreed, born in generation 1
;strategy Descends from Clear by test
;assert CORESIZE == 8000

        org      start
start   spl.b   #0,     0
loop    mov.i    2,    <-3
        djn.f    loop, <-20
        end
