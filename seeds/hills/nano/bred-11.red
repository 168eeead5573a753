;redcode-nano
;name Bred 11
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   spl.ba  #-4,  >13
code1   mov.i   >26,  {start
code2   mov.i   >36,  {code1
        mov.i   >-38, {code2
        mov.i   >-18, <-32
        end
