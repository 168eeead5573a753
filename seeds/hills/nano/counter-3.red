;redcode-nano
;name Counter 3
;author redbreed project
;strategy Evolved by redbreed, born in generation 8
;strategy Design: nano-clear
;assert CORESIZE == 80

        org      start
start   spl.ba  #-3,   >21
        mov.i   *31,   {start
loop    mov.i   >23,   <-23
        mov.i   <-24,  {16
        djn.f    loop, <-16
        end
