;redcode-nano
;name Counter 26
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   spl.ba  #38,  >-24
        spl.ba  #38,  }39
        mov.i   #-14, {start
        mov.i   }-22, }37
        spl.i   >30,  {-29
        end
