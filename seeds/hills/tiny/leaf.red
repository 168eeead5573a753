;redcode-tiny
;name Leaf
;author redbreed project
;strategy Silk paper that bombs
;assert CORESIZE == 800

        spl     1
        spl     1
        spl     1
one     spl     @0, 233
        mov.i   }one, >one
two     spl     @0, 417
        mov.i   }two, >two
        mov.i   #149, }149
        mov.i   #1, <1
        mov.i   {two, <back
back    djn.f   @0, >149
        end
