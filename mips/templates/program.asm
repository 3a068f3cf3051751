# {name}: greets you by name.

.eqv PRINT_STRING   4
.eqv READ_STRING    8
.eqv EXIT           10
.eqv NAME_BYTES     64

        .data
question:   .asciiz "What is your name? "
greeting:   .asciiz "Hello, "
name:       .space NAME_BYTES

        .text
main:
        la      $a0, question
        li      $v0, PRINT_STRING
        syscall

        la      $a0, name
        li      $a1, NAME_BYTES
        li      $v0, READ_STRING
        syscall

        la      $a0, greeting
        li      $v0, PRINT_STRING
        syscall
        la      $a0, name
        syscall

        li      $v0, EXIT
        syscall
