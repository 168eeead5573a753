;redcode-nano
;name Fitted 52
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.ba  #3, @36
        mov.i   >-20, <-1
        mov.i   #4, }-32
        mov.i   *-36, >-33
        mov.i   #6, }1
        end     start
