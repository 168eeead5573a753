;redcode-nano
;name Bred 8
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   mov.i   >-14,    19
        spl.f   #-26,   <-39
        mov.i   >22,    {start
        mov.i   {start, {-5
        mov.i   <-33,   <38
        end
