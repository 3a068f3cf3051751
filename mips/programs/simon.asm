# Simon: repeat a sequence of colours that grows each round.
#
# minebus: device simon
# minebus: referee simon
#
# Scripts and bots meet the bare game in this file. A person starts in simon_arcade.inc, which dresses it up.
#
# minebus: title Simon
# minebus: about Repeat a sequence of colours that grows each round
# minebus: person start title
# minebus: person device simon:arrows=true
# minebus: person device bitmap:base=0x10008000,width=256,height=128,unit=8

.eqv LONGEST    100
.eqv PAUSE      700                     # milliseconds before each round

        .data
sequence:       .space LONGEST
score_text:     .asciiz "Rounds won: "

        .text
main:
        li      $s0, 0                  # the rounds won
round:
        li      $a0, PAUSE
        li      $v0, 32
        syscall
        li      $a0, 0
        li      $a1, 4
        li      $v0, 42
        syscall
        li      $t0, 1
        sllv    $t0, $t0, $a0           # The colours are 1, 2, 4 and 8.
        sb      $t0, sequence($s0)

        li      $s1, 0
show:   lbu     $t8, sequence($s1)
shown:  bnez    $t8, shown              # The device clears it after the flash.
        addiu   $s1, $s1, 1
        ble     $s1, $s0, show

        li      $s1, 0
listen: move    $t9, $zero
wait:   beqz    $t9, wait
        lbu     $t0, sequence($s1)
        bne     $t9, $t0, game_over
        addiu   $s1, $s1, 1
        ble     $s1, $s0, listen

        addiu   $s0, $s0, 1
        blt     $s0, LONGEST, round
game_over:
        la      $a0, score_text
        li      $v0, 4
        syscall
        move    $a0, $s0
        li      $v0, 1
        syscall
        li      $a0, '\n'
        li      $v0, 11
        syscall
        j       main

.include "simon_arcade.inc"
