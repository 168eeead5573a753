;redcode-nano
;name Counter 21
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   spl.x   #36,  }-38
        spl.ab  #33,  {33
        mov.i   #3,   {code
code    sub.ab  {-14, {0
        mov.i   }-36, {30
        end
