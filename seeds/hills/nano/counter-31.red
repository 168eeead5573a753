;redcode-nano
;name Counter 31
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   spl.b   #1,     >0
        mov.i   #39,     9
        mov.i   >code,  {-22
code    djn.ba   start, }-23
        mov.ab  <-31,   <-28
        end
