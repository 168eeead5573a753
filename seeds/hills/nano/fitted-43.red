;redcode-nano
;name Fitted 43
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.ba  #30, >3
        mov.i   >8, >2
        mov.i   $17, {38
        dat.f   >20, >-33
        mov.i   *22, >36
        end     start
