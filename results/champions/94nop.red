;redcode-94nop
;name Redbreed 3a788c
;author redbreed
;strategy Score 151.43 +/- 2.25 against 94 warriors (99% interval, 18330 rounds)
;strategy Holdout 143.26 +/- 3.17 against 12 warriors (99% interval, 9672 rounds)
;strategy Evolved by redbreed, born in generation 64
;strategy Design: loop-paper-stone
;assert CORESIZE == 8000

        org      start
start   sne.i    3770,    3873
        seq.i   <data1,   2690
        jmp.b    code1,  <3770
        sne.i    -3455,   -3352
        seq.i   <code5,   3465
        jmp.b    code1,  {data4
        sne.i    2986,    3089
        seq.i   <data2,   1906
        jmp.b    code1,  }data4
        sne.i    2205,    2308
        seq.i   <data3,   1125
        jmp.b    code1,  }code1
        sne.i    1424,    1527
        seq.i   <data4,   344
        djn.a    code1,  {code1
        sne.i    643,     746
        seq.i   <data5,   -437
        jmp.b    code1,  {code1
        seq.i   >code3,   1301
        jmp.b    code2,  <code3
        seq.i    -1328,   -1225
        jmp.b    code1,  {data4
        seq.i    3556,    3659
        jmp.b    code1,  }data4
        seq.i    1997,    2100
        jmp.b    code1,  }code1
        seq.i    438,     541
        djn.a    code1,  {code1
        seq.i    -1121,   -1018
        jmp.b    code1,  {code1
        jmz.f    code6,   -2895
code1   mul.b   *data4,   code3
code2   sne.i    -97,    @code3
        add.ab  #103,     code3
code3   mov.i    data6,   1182
        mov.ba   code3,   code3
loop1   add.f    data6,   code3
code4   mov.i    data6,  *code3
        mov.i    data6,  @code3
        djn.b    loop1,  #15
code5   jmp.b    code6,   3327
data1   dat.f    0,       2548
data2   dat.f    0,       1769
data3   dat.f    data5,   990
data4   dat.f    data1,   211
data5   dat.f    data3,   -568
data6   dat.f   >code4,  >data7
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0       ; unused
        dat.f    0,       0       ; unused
        dat.f    0,       0       ; unused
        dat.f    0,       0       ; unused
data7   dat.f    0,       0       ; unused
        dat.f    0,       0       ; unused
        dat.f    0,       0       ; unused
        dat.f    0,       0       ; unused
        dat.f    0,       0
        dat.f    0,       0       ; unused
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0
        dat.f    0,       0       ; unused
        dat.f    0,       0       ; unused
        dat.f    0,       0       ; unused
        dat.f    0,       0       ; unused
        dat.f    0,       0       ; unused
        dat.f    0,       0       ; unused
        dat.f    0,       0       ; unused
        dat.f    0,       0       ; unused
        dat.f    0,       0       ; unused
        dat.f    0,       0
        dat.f    0,       0       ; unused
        dat.f    0,       0
        dat.f    0,       0       ; unused
code6   spl.b    code7,  <2461
        spl.b    code7,  <-2462
code7   spl.b    code8,   loop3
code8   mov.i   <code7,  {code9
        mov.i   <code10, {code10
code9   spl.b    2905,   <-3693
        spl.b   *code9,  <1600
        spl.b   *code9,  <3200
code10  jmp.b    2263,    13
        spl.b   #0,       0
loop2   mov.i    data9,  @data8
        add.ab  #-818,    data8
data8   mov.i    data9,  }-3675
        djn.f    loop2,  <-349
data9   dat.f    3591,   >loop3
loop3   spl.b    674,    <data10
        mov.i   >data10, }loop3
        mov.i    data11, }loop3
data10  jmz.f    loop3,   3
        dat.f    0,       0
data11  dat.f    0,       0
        end
