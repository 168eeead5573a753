;redcode-nano
;name Fitted 55
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.x   #17, >27
        mov.i   >13, {-2
        mov.i   >-14, {0
        mov.i   >-30, {1
        mov.i   }21, {35
        end     start
