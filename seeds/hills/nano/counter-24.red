;redcode-nano
;name Counter 24
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   mov.i   <-28,   <code
        mov.i   @-29,   <code
code    djn.ab   start, >40
        spl.i    start, @-6
        spl.b   *-28,   *-39
        end
