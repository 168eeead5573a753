;redcode-nano
;name Redbreed 8f5b25
;author redbreed
;strategy Score 228.87 against 4 warriors
;strategy (exact: every position, 568 rounds)
;strategy Holdout 279.58 against 1 warrior
;strategy (exact: every position, 142 rounds)
;strategy An unchanged copy of Clear by test
;strategy Descends from Clear by test
;assert CORESIZE == 80
spl #0, 0
mov.i 2, <-3
djn.f -1, <-20
        end
