;redcode-nano
;name Counter 17
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   spl.ab  #37,  }19
        mov.i   >33,  {code
code    mov.i   }-10, {0
        mov.i   <29,  <start
        mov.x   #19,  }0
        end
