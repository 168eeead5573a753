;redcode-nano
;name Fitted 50
;author redbreed project
;strategy Evolved by redbreed
;assert CORESIZE == 80

start   spl.ab  #-16, >33
        mov.i   }-32, >-32
        mov.i   #5, }-33
        mov.i   >-19, }-34
        mov.i   #1, }1
        end     start
