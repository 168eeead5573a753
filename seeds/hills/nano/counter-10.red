;redcode-nano
;name Counter 10
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   spl.ab  #37,   }-5
loop    mov.i   #3,    >22
        mov.i   @loop, >33
        spl.ab   loop, >32
        djn.ab   -39,  }16
        end
