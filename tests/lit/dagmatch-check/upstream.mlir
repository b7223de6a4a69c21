// These are faults of MLIR 22, which a later one may not have.
// UNSUPPORTED: mlir-23
// RUN: %{status} 1 dagmatch-check --canonicalize --list-proved %s | FileCheck %s --implicit-check-not=unknown:
// RUN: %{status} 0 dagmatch-check --simplify-arith %s

func.func @keeps_outer_flag(%a: i32) -> i8 {
  %half = arith.trunci %a : i32 to i16
  // CHECK: upstream.mlir:[[@LINE+1]]:11: wrong: fold of arith.trunci in @keeps_outer_flag: with %arg0 = {{.*}} and is poison
  %byte = arith.trunci %half overflow<nuw> : i16 to i8
  // CHECK: after:
  // CHECK: arith.trunci %arg0 overflow<nuw> : i32 to i8
  return %byte : i8
}

// -----

func.func @atan2_of_zeros(%p: i1) -> f32 {
  // CHECK: upstream.mlir:[[@LINE+1]]:12: proved: fold of arith.xori in @atan2_of_zeros
  %never = arith.xori %p, %p : i1
  // CHECK: proved: fold of arith.uitofp
  %zero = arith.uitofp %never : i1 to f32
  // CHECK: wrong: fold of math.atan2 in @atan2_of_zeros: result 0 was 0.0 and is NaN
  %angle = math.atan2 %zero, %zero : f32
  return %angle : f32
}

// -----

// CHECK: wrong: pattern 'AddIAddConstant' in @sum_overflows
func.func @sum_overflows(%x: i8) -> i8 {
  %c = arith.constant 100 : i8
  %0 = arith.addi %x, %c overflow<nsw> : i8
  %1 = arith.addi %0, %c overflow<nsw> : i8
  return %1 : i8
}

// -----

// CHECK: proved: pattern 'AddIAddConstant' in @in_a_loop
func.func @in_a_loop(%m: memref<?xi8>, %low: index, %high: index, %step: index) {
  %c = arith.constant 100 : i8
  scf.for %i = %low to %high step %step {
    %x = memref.load %m[%i] : memref<?xi8>
    %0 = arith.addi %x, %c : i8
    %1 = arith.addi %0, %c : i8
    memref.store %1, %m[%i] : memref<?xi8>
  }
  return
}

// CHECK: 3 proved, 3 wrong, 0 unknown
