;redcode-nano
;name Counter 33
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   mov.i   }-34,   }code1
        spl.x   @start, }-16
code1   spl.i   #40,     -34
        mov.i   #18,    }code2
code2   djn.x    7,     {-17
        end
