;redcode-94
;name Plain sorter
;author redbreed
;strategy Solves the task "sort" in three plain steps: a bubble sort, then
;strategy the removal of duplicates, then a reversal. Written for this project.
;assert CORESIZE == 800

unique  equ     first+397
order   equ     first+398
count   equ     first+399
list    equ     first+400

        org     first

; Bubble sort: each pass carries the largest of the rest to its place.
first   mov.b   count, passes
pass    djn.b   sweep, passes
        jmp     thin
sweep   mov.b   passes, steps
        mov.a   #list-pair, pair
        mov.ab  #list+1-pair, pair
compare slt.b   @pair, *pair
        jmp     onward
        mov.b   *pair, spare
        mov.b   @pair, *pair
        mov.b   spare, @pair
onward  nop     }pair, >pair
        djn.b   compare, steps
        jmp     pass

; The A field of pair is the last number kept, and the B field reads on.
thin    jmz.b   turn, unique
        mov.b   count, steps
        mov.a   #list-pair, pair
        mov.ab  #list-pair, pair
        mov.ab  #1, count
look    sne.b   *pair, @pair
        jmp     next
        nop     }pair, >count
        mov.b   @pair, *pair
next    nop     >pair
        djn.b   look, steps

; The two ends change places, and move towards each other.
turn    jmz.b   done, order
        mov.a   #list-pair, pair
        mov.ab  #list-pair, pair
        add.b   count, pair
        mov.b   count, steps
        div.ab  #2, steps
        jmz.b   done, steps
swap    mov.b   <pair, spare
        mov.b   *pair, @pair
        mov.b   spare, }pair
        djn.b   swap, steps

done    dat     #0, #0
pair    dat     #0, #0
passes  dat     #0, #0
steps   dat     #0, #0
spare   dat     #0, #0
        end
