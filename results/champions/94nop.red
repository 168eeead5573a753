;redcode-94nop
;name Redbreed 49c841
;author redbreed
;strategy Score 145.57 +/- 1.64 against 94 warriors (99% interval, 33088 rounds)
;strategy Holdout 133.82 +/- 2.26 against 12 warriors (99% interval, 17964 rounds)
;strategy Evolved by redbreed, born in generation 1235
;strategy Design: stone-imp
;assert CORESIZE == 8000

        org      start
start   sne.i    970,     1073
        seq.i   <data1,   340
        jmp.b    code1,  <978
        sne.i    -205,    -102
        seq.i   <code5,   -835
        jmp.b    code1,  {data4
        sne.i    2136,    2239
        seq.i   <data2,   1506
        jmp.b    code1,  }data4
        sne.i    3305,    3408
        seq.i   <data3,   2675
        jmp.b    code1,  }code1
        sne.i    -3526,   -3423
        seq.i   <data4,   3844
        djn.a    code1,  {code1
        sne.i    -2357,   -2254
        seq.i   <data5,   -2987
        jmp.b    code1,  {code1
        seq.i   >code3,   851
        jmp.b    code2,  <code3
        seq.i    -1928,   -1825
        jmp.b    code1,  {data4
        seq.i    2756,    2859
        jmp.b    code1,  }data4
        seq.i    -2903,   -2800
        jmp.b    code1,  }code1
        seq.i    -562,    -459
        djn.a    code1,  {code1
        seq.i    1779,    1882
        jmp.b    code1,  {code1
        jmz.f    code6,   405
code1   mul.b   *data4,   code3
code2   sne.i    -97,    @code3
        add.ab  #103,     code3
code3   mov.i    data6,   732
        mov.ba   code3,   code3
loop1   add.f    data6,   code3
        mov.i    data6,  *code3
        mov.i    data6,  @code3
code4   djn.b    loop1,  #16
code5   jmp.b    code6,   -973
data1   dat.f    0,       198
data2   dat.f    0,       1369
data3   dat.f    data5,   2540
data4   dat.f    data1,   3711
data5   dat.f    data3,   -3118
data6   dat.f   >code4,  >data7
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
data7   dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
code6   spl.b    code7,  <2461
        spl.b    code7,  <-2462
code7   spl.b    code8,   data10
code8   mov.i   <code7,  {code9
        mov.i   <code10, {code10
code9   djn.b    -1999,  #6
code10  jmp.b    1637,    13
        spl.b   #0,       0
loop2   mov.i    data9,  @data8
        add.ab  #654,     data8
data8   mov.i    data9,  }-1121
        djn.f    loop2,  <-3537
data9   dat.f   >25,     >data10
data10  spl.b   #0,      #-1193
        add.a   #2668,    data11
        mov.i    data12, >data10
data11  djn.f    1468,   {-2332
data12  mov.i   #2667,   *0
        dat.f    0,       0
        end
