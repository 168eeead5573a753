;redcode-nano
;name Counter 25
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
loop    spl.f   #-15,  {code1
        mov.i   {-9,   }code2
start   djn.b    loop, }code2
code1   mov.i   }32,   }2
code2   spl.ab  #24,   <31
        end
