;redcode-94nop
;name Genome 1
;assert CORESIZE == 8000
        org      start
start   mov.a   >2683,  #2938
        mov.i   #9,     #3412
        djn.f   #-3,    <code3
        mov.i   #0,     @0
        mov.i   <2277,  >1092
code1   mov.i   #-3742,  code2
code2   spl.i   {2071,  }-1210
        add.ba   0,     @-8
code3   add.b   }code1, }code2
        mov.i   >-359,  }2460
        end

;redcode-94nop
;name Genome 2
;assert CORESIZE == 8000
        org      start
start   spl.ba  <code1, >code2
        djn.ab  {code2, @1430
code1   mov.i   }code5, #4
        mov.i    -4,    {1534
code2   mov.i   <0,     }code4
code3   add.b   *code4, #-3477
code4   mov.i   }-3575, *code3
code5   add.f   #-2966, >3656
        djn.i   #-2,    >code1
        spl.a   #-2,     code5
        end

;redcode-94nop
;name Genome 3
;assert CORESIZE == 8000
        org      start
start   mov.i   {365,   #-3068
code1   mov.i   *-951,  #3
        spl.b   @code3, <2325
        mov.i   }code1, @1117
code2   spl.x   #3454,  *2966
code3   jmp.x   {code4, {0
        djn.ba  <code4, <start
code4   mov.i   @1316,  {code2
        mov.i   <1451,   0
        mov.i   {-1611, @0
        end

;redcode-94nop
;name Genome 4
;assert CORESIZE == 8000
        org      start
start   add.a   @code1, @-1610
        spl.ab  #498,    code1
        jmp.b   <2122,  *-2873
        djn.f   >2877,  #-2
code1   mov.i   #-1291, }18
loop    mov.i   <code2, <-1560
code2   djn.b    loop,  @code1
        dat.a   <code3, #0
        mov.i   <2,     <1310
code3   mov.f   }-10,   >-2571
        end

