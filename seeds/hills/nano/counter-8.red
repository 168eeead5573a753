;redcode-nano
;name Counter 8
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   spl.x   #-4, {0
        mov.i   >-2, >-38
        mov.i   }11, {start
        mov.i   }20, {start
        mov.i   >28, }19
        end
