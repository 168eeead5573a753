;redcode-94nop
;name Leaf
;author redbreed project
;strategy Silk paper that bombs
;assert CORESIZE == 8000

        spl     1
        spl     1
        spl     1
one     spl     @0, 2335
        mov.i   }one, >one
two     spl     @0, 4173
        mov.i   }two, >two
        mov.i   #1492, }1492
        mov.i   #1, <1
        mov.i   {two, <back
back    djn.f   @0, >1492
        end
