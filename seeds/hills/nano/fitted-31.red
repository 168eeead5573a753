;redcode-nano
;name Fitted 31
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

        spl.f   #29, }2
start   mov.i   >39, }1
        mov.i   >-35, {-2
        mov.i   <39, {35
        djn.a   $-4, $-4
        end     start
