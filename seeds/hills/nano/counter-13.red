;redcode-nano
;name Counter 13
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   mov.i   *39,     -5
        djn.b    start, <start
code    nop.a    -31,    start
        spl.x   #-31,   <code
        djn.ba  }start,  -33
        end
