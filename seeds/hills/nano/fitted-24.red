;redcode-nano
;name Fitted 24
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.ab  #40, {-8
        mov.i   #1, }1
        spl.b   *11, >-36
        mov.i   $-11, {-11
        djn.i   $-1, {-28
        end     start
