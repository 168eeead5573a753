;redcode-nano
;name Bred 17
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   spl.ba  #23,  {code1
code1   mov.i   <35,  <-19
code2   mov.i   >39,  {code3
code3   mov.i   >22,  {-4
        mov.i   >-34, {code2
        end
