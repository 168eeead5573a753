;redcode-nano
;name Fitted 22
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

        djn.i   $-16, <-28
start   spl.b   #-6, <-38
        mov.i   *-3, {-1
        mov.i   >-33, <40
        djn.i   $-2, <-23
        end     start
