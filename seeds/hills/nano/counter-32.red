;redcode-nano
;name Counter 32
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   spl.a   #-11,  }38
loop    mov.i   #-15,  {start
        mov.i   #-12,  {start
        djn.ba   loop, >-14
        spl.x   >31,   #29
        end
