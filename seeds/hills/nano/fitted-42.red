;redcode-nano
;name Fitted 42
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.ba  #32, >3
        mov.i   >18, >2
        mov.i   >9, {40
        dat.f   >12, >-35
        mov.i   $9, $9
        end     start
