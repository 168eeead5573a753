;redcode-nano
;name Fitted 51
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.ba  #-1, >-4
        mov.i   *-18, <-1
        mov.i   #4, }-29
        mov.i   {-34, >-30
        mov.i   #1, }1
        end     start
