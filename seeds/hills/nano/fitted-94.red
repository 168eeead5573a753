;redcode-nano
;name Fitted 94
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.ab  #-10, }37
        mov.i   {-30, {-1
        mov.i   <-2, {-31
        mov.i   {-3, <-3
        mov.i   @2, <-4
        end     start
