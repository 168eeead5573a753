;redcode-nano
;name Fitted 25
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

        dat.ab  {-5, {-9
start   spl.ab  #-1, {-10
        mov.i   #1, }1
        spl.b   *10, >-34
        mov.i   $-13, {-13
        end     start
