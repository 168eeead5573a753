;redcode-nano
;name Counter 30
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   spl.ba  #25,    <30
code1   mov.i   }code2, >start
        mov.i   }start,  17
        mov.i   {code1, <27
code2   djn.f   >start, {-30
        end
