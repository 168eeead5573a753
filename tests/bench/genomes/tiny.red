;redcode-tiny
;name Genome 1
;assert CORESIZE == 800
        org      start
start   mov.a   >283,   #-262
        mov.i   #9,     #212
        djn.f   #-3,    <code3
        mov.i   #0,     @0
        mov.i   <-123,  >292
code1   mov.i   #258,    code2
code2   spl.i   {-329,  }390
        add.ba   0,     @-8
code3   add.b   }code1, }code2
        mov.i   >-359,  }60
        end

;redcode-tiny
;name Genome 2
;assert CORESIZE == 800
        org      start
start   spl.ba  <code1, >code2
        djn.ab  {code2, @-170
code1   mov.i   }code5, #4
        mov.i    -4,    {-66
code2   mov.i   <0,     }code4
code3   add.b   *code4, #-277
code4   mov.i   }-375,  *code3
code5   add.f   #234,   >-344
        djn.i   #-2,    >code1
        spl.a   #-2,     code5
        end

;redcode-tiny
;name Genome 3
;assert CORESIZE == 800
        org      start
start   mov.i   {365,   #132
code1   mov.i   *-151,  #3
        spl.b   @code3, <-75
        mov.i   }code1, @317
code2   spl.x   #254,   *-234
code3   jmp.x   {code4, {0
        djn.ba  <code4, <start
code4   mov.i   @-284,  {code2
        mov.i   <-149,   0
        mov.i   {-11,   @0
        end

;redcode-tiny
;name Genome 4
;assert CORESIZE == 800
        org      start
start   mov.i   @209,   >code3
        spl.ab  #5,     >code1
code1   mov.i   #3,     *-111
code2   spl.x   #-179,  @code1
code3   spl.f   @start, #-289
code4   cmp.ba  *-325,  {-219
        spl.a   >code5, <197
code5   mov.i   {253,   }code2
        djn.x   #-1,     code4
        seq.ba  @-116,  #-4
        end

;redcode-tiny
;name Genome 5
;assert CORESIZE == 800
        org      start
start   mov.i   >code5, >-8
code1   mov.i   @code3, }code4
code2   djn.a   @code4, {-225
code3   mov.i   *261,   *code2
code4   sne.ab  {176,    code1
        add.i   *code1, <code2
code5   spl.ba  @4,     >-200
        djn.b   #-143,   0
        mov.i   >-350,  }code4
        spl.a   *-298,  #-270
        end

