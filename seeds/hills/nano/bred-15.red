;redcode-nano
;name Bred 15
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   spl.x   #31,    >-17
code    mov.i   >16,    }start
        mov.i   <start, <-5
        mov.i   #13,    >-29
        djn.f   @code,  <-34
        end
