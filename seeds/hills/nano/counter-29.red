;redcode-nano
;name Counter 29
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   spl.x   #-26, }-39
        spl.x   #15,  >26
        mov.i   #25,  {32
        mov.i   }30,  }0
        djn.x   }-28, {38
        end
