# Shows the last two keys of the keypad on the seven-segment displays.
#
# minebus: device digits

.eqv RIGHT_DIGIT    0xffff0010
.eqv LEFT_DIGIT     0xffff0011
.eqv SCAN_ROWS      0xffff0012
.eqv KEY_CODE       0xffff0014
.eqv ALL_ROWS       0x0f

        .data
# The segments that make 0 to 9 and A to F.
shapes: .byte 0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07
        .byte 0x7f, 0x6f, 0x77, 0x7c, 0x39, 0x5e, 0x79, 0x71

        .text
main:
        li      $t0, ALL_ROWS
        sb      $t0, SCAN_ROWS
pressed:
        lbu     $s0, KEY_CODE
        beqz    $s0, pressed

        andi    $a0, $s0, 0x0f          # The low bits give the row,
        jal     bit_number
        sll     $s1, $v0, 2
        srl     $a0, $s0, 4             # and the high bits the column.
        jal     bit_number
        addu    $s1, $s1, $v0

        lbu     $t0, RIGHT_DIGIT
        sb      $t0, LEFT_DIGIT
        lbu     $t0, shapes($s1)
        sb      $t0, RIGHT_DIGIT
released:
        lbu     $t0, KEY_CODE
        bnez    $t0, released
        j       pressed

# bit_number: finds the highest bit that is set.
#   $a0  a word that is not 0
#   $v0  returns the bit's number, from 0
bit_number:
        clz     $t0, $a0
        li      $v0, 31
        subu    $v0, $v0, $t0
        jr      $ra
