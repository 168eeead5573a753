;redcode-nano
;name Genome 1
;assert CORESIZE == 80
        org      start
start   sub.f   #9,     #-30
        mov.i   <start, >code
loop    mov.i   #-2,    >-31
code    spl.ab   loop,  {-36
        spl.ab   loop,  *start
        end

;redcode-nano
;name Genome 2
;assert CORESIZE == 80
        org      start
start   mov.i    code2, }0
code1   cmp.f   #-1,    >loop
loop    spl.ab  <code1,  4
code2   djn.ba   loop,  }loop
        spl.ab   30,    @-5
        end

;redcode-nano
;name Genome 3
;assert CORESIZE == 80
        org      start
        djn.x   @start, >start
loop    spl.f   #-10,   #-2
start   mov.i   >code,  <-28
        djn.ba   loop,  }start
code    spl.ab   30,    #-5
        end

;redcode-nano
;name Genome 4
;assert CORESIZE == 80
        org      start
start   spl.x   <code, >-19
        mov.i   #-2,    17
        spl.ab  #35,   <22
        sub.ba  {-31,  }-31
code    mov.i   }39,   <-30
        end

;redcode-nano
;name Genome 5
;assert CORESIZE == 80
        org      start
start   mov.i   @code2, @24
        spl.a   #-6,    <4
code1   mov.i    start, *30
        spl.x    start, }9
code2   spl.a   <code1, }38
        end

;redcode-nano
;name Genome 6
;assert CORESIZE == 80
        org      start
start   spl.x   #39,   }-33
        add.b    4,    <-10
        mov.i   #29,   @-14
code    mov.i   *0,    <start
        djn.a   <code, }40
        end

;redcode-nano
;name Genome 7
;assert CORESIZE == 80
        org      start
start   spl.x   #39,    }-33
        add.b    4,     <-10
code1   mov.i   #29,    @-14
code2   mov.i   *0,     <code1
        djn.a   <code2, }40
        end

;redcode-nano
;name Genome 8
;assert CORESIZE == 80
        org      start
start   spl.x   #39,    }-33
        add.b   <code1, <-10
code1   mov.i   #29,    @-14
code2   mov.i   *code3, >code1
code3   djn.a   <code2, }40
        end

;redcode-nano
;name Genome 9
;assert CORESIZE == 80
        org      start
start   spl.x   #39,    }-33
        mov.i   <code1, <-10
code1   mov.i   #29,    @-14
code2   mov.i   *code3, >code1
code3   djn.a   <code2, }40
        end

;redcode-nano
;name Genome 10
;assert CORESIZE == 80
        org      start
start   spl.x   #39,    }-33
        mov.i   <code1, <-10
code1   mov.i   #-8,    @-14
code2   mov.i   *code3, >code1
code3   djn.a   <code2,  40
        end

;redcode-nano
;name Genome 11
;assert CORESIZE == 80
        org      start
start   spl.x   #39,    }-33
        mov.i   <code1, <-10
code1   spl.ba  #-2,    >-3
        mov.i   *code2, <start
code2   mov.i   {25,    <-25
        end

