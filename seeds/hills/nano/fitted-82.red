;redcode-nano
;name Fitted 82
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.ba  #-8, >35
        mov.i   <-1, {-1
        mov.i   @3, <-2
        mov.i   {-3, {-33
        djn.f   $-3, $-34
        end     start
