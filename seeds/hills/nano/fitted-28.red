;redcode-nano
;name Fitted 28
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.ba  #1, }32
        mov.i   >35, <-1
        mov.i   >-35, {15
        mov.i   $-7, <-3
        djn.f   #11, {-8
        end     start
