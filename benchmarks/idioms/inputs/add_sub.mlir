// The README's first example.
func.func @add_sub(%x: i32, %y: i32) -> i32 {
  %sum = arith.addi %x, %y : i32
  %result = arith.subi %sum, %x : i32
  return %result : i32
}
