;redcode-nano
;name Counter 23
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   mov.i    16,  >code2
code1   spl.a   #40,  >16
        mov.i   #40,  }code2
code2   spl.ab  <-30, #40
        djn.i   #-37, <code1
        end
