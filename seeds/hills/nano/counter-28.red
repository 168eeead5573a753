;redcode-nano
;name Counter 28
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
code    spl.a   #25,  #16
start   spl.ba  #-4,  <-29
        mov.i   {-20, <-30
        mov.i   >31,  >start
        mov.i   <-20, {code
        end
