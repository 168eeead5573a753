;redcode-nano
;name Fitted 45
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.ba  #32, >3
        mov.i   >18, >2
        mov.i   >9, {38
        dat.f   >-27, >-33
        mov.a   {-4, #1
        end     start
