;redcode-nano
;name Counter 27
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   mov.i   }-8,  *code1
        spl.x   #26,  }21
        spl.ba  #-1,  >38
code1   mov.i   #-25, }code2
code2   spl.ab   -36, }-19
        end
