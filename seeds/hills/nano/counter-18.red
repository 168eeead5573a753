;redcode-nano
;name Counter 18
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   spl.ab  #30,    >19
        mov.i   >35,    {code1
code1   mov.i   }-11,   }code2
        mov.i   }code2, <start
code2   mov.i   }16,    {code1
        end
