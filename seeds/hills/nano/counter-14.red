;redcode-nano
;name Counter 14
;author redbreed project
;strategy Evolved by redbreed from random code
;assert CORESIZE == 80

        org      start
start   mov.i   >-34,   <code2
code1   mov.i   @-9,    <code2
code2   djn.x   *code3, >-39
        jmz.ba  <code1, #-34
code3   djn.f   {start, }17
        end
