;redcode-nano
;name Fitted 36
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.ab  #28, {-39
        mov.i   >-17, {-26
        mov.i   @39, {-3
        mov.i   {-28, {-3
        mov.i   {-4, {37
        end     start
