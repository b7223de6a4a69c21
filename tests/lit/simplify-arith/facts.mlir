// RUN: dagmatch-opt %s --simplify-arith | FileCheck %s

// CHECK-LABEL: @known
// CHECK-DAG: %[[X:.*]] = arith.extui %arg0
// CHECK-DAG: %[[TRUE:.*]] = arith.constant true
// CHECK-DAG: %[[TWO:.*]] = arith.constant 2
// CHECK-DAG: %[[Q:.*]] = arith.shrui %[[X]], %[[TWO]]
// CHECK: return %[[X]], %[[X]], %[[Q]], %[[TRUE]]
func.func @known(%byte: i8) -> (i32, i32, i32, i1) {
  %x = arith.extui %byte : i8 to i32
  %c4 = arith.constant 4 : i32
  %c255 = arith.constant 255 : i32
  %c300 = arith.constant 300 : i32
  %0 = arith.andi %x, %c255 : i32
  %1 = arith.remsi %x, %c300 : i32
  %2 = arith.divsi %x, %c4 : i32
  %3 = arith.cmpi slt, %x, %c300 : i32
  return %0, %1, %2, %3 : i32, i32, i32, i1
}

// CHECK-LABEL: @unknown
// CHECK: arith.andi
// CHECK: arith.remsi
// CHECK: arith.divsi
// CHECK: arith.cmpi
func.func @unknown(%byte: i8) -> (i32, i32, i32, i1) {
  %x = arith.extsi %byte : i8 to i32
  %c4 = arith.constant 4 : i32
  %c127 = arith.constant 127 : i32
  %0 = arith.andi %x, %c127 : i32
  %1 = arith.remsi %x, %c127 : i32
  %2 = arith.divsi %x, %c4 : i32
  %3 = arith.cmpi slt, %x, %c127 : i32
  return %0, %1, %2, %3 : i32, i32, i32, i1
}

// An index of 32 bits gets the sign bit of the i32.
// CHECK-LABEL: @index
// CHECK: arith.remsi
// CHECK: arith.remui
func.func @index(%word: i32, %half: i16) -> (index, index) {
  %c3 = arith.constant 3 : index
  %x = arith.index_castui %word : i32 to index
  %y = arith.index_castui %half : i16 to index
  %0 = arith.remsi %x, %c3 : index
  %1 = arith.remsi %y, %c3 : index
  return %0, %1 : index, index
}
