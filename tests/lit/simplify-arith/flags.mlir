// RUN: dagmatch-opt %s --simplify-arith | FileCheck %s

// CHECK-LABEL: @shared
// CHECK: arith.addi %arg0, %c30_i8 overflow<nsw> :
func.func @shared(%x: i8) -> i8 {
  %a = arith.constant 10 : i8
  %b = arith.constant 20 : i8
  %0 = arith.addi %x, %a overflow<nsw, nuw> : i8
  %1 = arith.addi %b, %0 overflow<nsw> : i8
  return %1 : i8
}

// With x = -100, neither sum overflows as signed, and x + -56 does.
// CHECK-LABEL: @constants_overflow
// CHECK: arith.addi %arg0, %c-56_i8 overflow<nuw> :
func.func @constants_overflow(%x: i8) -> i8 {
  %c = arith.constant 100 : i8
  %0 = arith.addi %x, %c overflow<nsw, nuw> : i8
  %1 = arith.addi %0, %c overflow<nsw, nuw> : i8
  return %1 : i8
}

// 3 - 5 wraps as unsigned, in one lane.
// CHECK-LABEL: @one_lane_overflows
// CHECK: dense<[4, -2]>
// CHECK: arith.addi %arg0, %cst overflow<nsw> :
func.func @one_lane_overflows(%x: vector<2xi8>) -> vector<2xi8> {
  %a = arith.constant dense<[9, 3]> : vector<2xi8>
  %b = arith.constant dense<5> : vector<2xi8>
  %0 = arith.addi %x, %a overflow<nsw, nuw> : vector<2xi8>
  %1 = arith.subi %0, %b overflow<nsw, nuw> : vector<2xi8>
  return %1 : vector<2xi8>
}

// CHECK-LABEL: @fast_math
// CHECK-NEXT: arith.divf %arg0, %arg1 fastmath<nnan> :
func.func @fast_math(%x: f32, %y: f32) -> f32 {
  %0 = arith.negf %x : f32
  %1 = arith.negf %y fastmath<fast> : f32
  %2 = arith.divf %0, %1 fastmath<nnan> : f32
  return %2 : f32
}

// CHECK-LABEL: @floats_are_not_regrouped
// CHECK-COUNT-2: arith.addf
func.func @floats_are_not_regrouped(%x: f32) -> f32 {
  %c = arith.constant 0.1 : f32
  %0 = arith.addf %x, %c : f32
  %1 = arith.addf %0, %c : f32
  return %1 : f32
}

// CHECK-LABEL: @dynamic_zero
// CHECK-NOT: arith.constant
func.func @dynamic_zero(%x: tensor<?xi8>, %y: tensor<?xi8>) -> tensor<?xi8> {
  %0 = arith.subi %x, %y : tensor<?xi8>
  %1 = arith.subi %0, %x : tensor<?xi8>
  return %1 : tensor<?xi8>
}

// The next three stay, since the identity does not hold for these types.

// CHECK-LABEL: @index_is_cut
// CHECK-COUNT-2: arith.index_cast
func.func @index_is_cut(%x: index) -> index {
  %0 = arith.index_cast %x : index to i8
  %1 = arith.index_cast %0 : i8 to index
  return %1 : index
}

// CHECK-LABEL: @rounds_twice
// CHECK: arith.truncf
func.func @rounds_twice(%x: i64) -> f32 {
  %0 = arith.sitofp %x : i64 to f64
  %1 = arith.truncf %0 : f64 to f32
  return %1 : f32
}

// CHECK-LABEL: @true_is_minus_one
// CHECK: arith.mulsi_extended
func.func @true_is_minus_one(%x: i1) -> (i1, i1) {
  %true = arith.constant true
  %0:2 = arith.mulsi_extended %x, %true : i1
  return %0#0, %0#1 : i1, i1
}
