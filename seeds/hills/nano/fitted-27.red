;redcode-nano
;name Fitted 27
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

        spl.f   #-16, {21
start   spl.ab  #5, >-12
        mov.i   #1, }1
        spl.ab  @30, {27
        mov.i   $26, {-4
        end     start
