;redcode-nano
;name Fitted 29
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.ba  #3, >27
        mov.i   #1, }1
        spl.b   *37, >23
        mov.i   #2, }18
        djn.x   {-4, {28
        end     start
