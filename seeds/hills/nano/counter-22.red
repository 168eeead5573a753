;redcode-nano
;name Counter 22
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   spl.b    0,   {-21
code    mov.i   }35,  }0
        mov.i   }-15, }code
        mov.i   >29,  }code
        mov.i   #1,    1
        end
