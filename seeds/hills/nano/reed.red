;redcode-nano
;name Reed
;author redbreed project
;strategy Paper that copies backwards
;assert CORESIZE == 80

top     spl     #5, <40
loop    mov.i   {top, {go
        mov.i   {top, {go
        mov.i   <20, {-15
go      djn.f   37, <-9
        end
