;redcode-nano
;name Fitted 26
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

        add.ab  @0, >8
start   spl.ab  #39, {-7
        mov.i   #1, }1
        spl.b   *11, >-33
        mov.i   $-10, {-10
        end     start
