;redcode-nano
;name Fitted 38
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.ab  #30, >40
        mov.i   >-1, {-3
        mov.i   {-39, {-16
        mov.i   {-17, {-3
        mov.i   {-4, {39
        end     start
