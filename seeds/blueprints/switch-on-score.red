;redcode-94
;name Switch on score
;author redbreed project
;strategy Keeps to one of two bodies for as long as its points in the match stay above par.
;strategy Idea from Abraham Wald's sequential test. One loss does not unseat a good body.
;assert 1
;@blueprint switch switch-on-score
;@fits MAXLENGTH >= 40 && PSPACESIZE >= 2 && CORESIZE >= 8000
;@weight 30

first   equ     14                      ;@given
second  equ     15                      ;@given
cell    equ     PSPACESIZE*2/3          ;@range 1 .. PSPACESIZE-1
; PAR: what a body must earn in a round, where a win gives 15 and a tie gives 5
par     equ     7                       ;@range 5 .. 9
; CREDIT: how far the first body may fall behind par before the second one is tried
credit  equ     20                      ;@range 0 .. 60

; The lead rises when the first body beats par, and when the second one misses it. The first body
; plays while the lead is in the lower half of the core's numbers, which stands for 0 or more.
; It moves by 10 a round at most, so it cannot wrap in a match of 390 rounds.
        ldp.a   #0, table
        ldp.a   #cell, lead
        slt.ab  lead, choose
        jmp     other
        add.ba  *table, lead
lead    stp.ab  #0, #cell
choose  slt.ab  lead, #CORESIZE/2
        jmp     second-CURLINE
        jmp     first-CURLINE
other   sub.ba  *table, lead
; The last round's result picks a B-field: -1 before the first round, then a loss, a win or a tie.
        jmp     lead, credit
table   dat     0, -par
        dat     0, 15-par
        dat     0, 5-par
        end
