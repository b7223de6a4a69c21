// Each remainder asks whether both of its operands are known not to be negative.
func.func @positions(%byte: i8, %half: i16, %any: i32, %flag: i1) {
  %c0 = arith.constant 0 : i32
  %c3 = arith.constant 3 : i32
  %c12 = arith.constant 12 : i32
  %c255 = arith.constant 255 : i32
  %row = arith.extui %byte : i8 to i32
  %column = arith.extui %half : i16 to i32
  %start = arith.muli %row, %c12 : i32
  %position = arith.addi %start, %column : i32
  %masked = arith.andi %any, %c255 : i32
  %scaled = arith.shli %masked, %c3 : i32
  %packed = arith.ori %scaled, %row : i32
  %top = arith.shrui %any, %c3 : i32
  %clamped = arith.maxsi %any, %c0 : i32
  %chosen = arith.select %flag, %position, %top : i32
  %wrapped = arith.remui %any, %c12 : i32
  %0 = arith.remsi %row, %c12 {known} : i32
  %1 = arith.remsi %position, %c12 {known} : i32
  %2 = arith.remsi %packed, %column {known} : i32
  %3 = arith.remsi %clamped, %wrapped {known} : i32
  %4 = arith.remsi %chosen, %masked {known} : i32

  %signed = arith.extsi %half : i16 to i32
  %offset = arith.addi %start, %signed : i32
  %product = arith.muli %any, %c12 : i32
  %either = arith.select %flag, %position, %any : i32
  %5 = arith.remsi %any, %c12 : i32
  %6 = arith.remsi %offset, %c12 : i32
  %7 = arith.remsi %product, %column : i32
  %8 = arith.remsi %packed, %signed : i32
  %9 = arith.remsi %either, %masked : i32
  return
}
