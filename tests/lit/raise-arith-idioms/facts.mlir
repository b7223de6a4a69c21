// Where facts allow, a floor idiom becomes one cheaper op.
// RUN: mlir-opt %s --arith-expand | dagmatch-opt --raise-arith-idioms | FileCheck %s --implicit-check-not=arith.select

// CHECK-LABEL: @power
// CHECK: %[[N:.*]] = arith.constant 3
// CHECK: arith.shrsi %arg0, %[[N]]
func.func @power(%x: i32) -> i32 {
  %y = arith.constant 8 : i32
  %0 = arith.floordivsi %x, %y : i32
  return %0 : i32
}

// CHECK-LABEL: @signs
// CHECK: arith.divsi
// CHECK-NEXT: return
func.func @signs(%byte: i8, %other: i8) -> i32 {
  %x = arith.extui %byte : i8 to i32
  %one = arith.constant 1 : i32
  %less = arith.extui %other : i8 to i32
  %y = arith.addi %less, %one : i32
  %0 = arith.floordivsi %x, %y : i32
  return %0 : i32
}

// CHECK-LABEL: @one_sign
// CHECK: arith.floordivsi
func.func @one_sign(%byte: i8, %y: i32) -> i32 {
  %x = arith.extui %byte : i8 to i32
  %0 = arith.floordivsi %x, %y : i32
  return %0 : i32
}

// CHECK-LABEL: @remainders
// CHECK-DAG: %[[M:.*]] = arith.constant 7
// CHECK-DAG: %[[A:.*]] = arith.andi %arg0, %[[M]]
// CHECK-DAG: %[[B:.*]] = arith.remsi
// CHECK: return %[[A]], %[[B]]
func.func @remainders(%x: i32, %byte: i8) -> (i32, i32) {
  %zero = arith.constant 0 : i32
  %eight = arith.constant 8 : i32
  %0 = arith.remsi %x, %eight : i32
  %1 = arith.cmpi ne, %0, %zero : i32
  %2 = arith.cmpi slt, %0, %zero : i32
  %3 = arith.andi %1, %2 : i1
  %4 = arith.addi %0, %eight : i32
  %5 = arith.select %3, %4, %0 : i32

  %ten = arith.constant 10 : i32
  %y = arith.extui %byte : i8 to i32
  %6 = arith.remsi %y, %ten : i32
  %7 = arith.cmpi ne, %6, %zero : i32
  %8 = arith.cmpi slt, %6, %zero : i32
  %9 = arith.andi %7, %8 : i1
  %10 = arith.addi %6, %ten : i32
  %11 = arith.select %9, %10, %6 : i32
  return %5, %11 : i32, i32
}
