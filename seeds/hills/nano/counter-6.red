;redcode-nano
;name Counter 6
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   spl.x   #-4,  {0
        mov.i   >-35, }code
        mov.i   >16,  {start
code    mov.i   }6,   {start
        mov.i   >31,  >14
        end
