;redcode-nano
;name Leaf
;author redbreed project
;strategy Silk paper
;assert CORESIZE == 80

        spl     1, <30
        spl     1, <50
one     spl     @0, 23
        mov.i   }one, >one
        mov.i   #1, {-14
        end
