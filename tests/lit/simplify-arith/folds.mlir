// RUN: dagmatch-opt %s --simplify-arith | FileCheck %s

// For 65541 the inner op drops a bit and gives 5, which the outer flag allows.
// CHECK-LABEL: @truncations
// CHECK-NEXT: arith.trunci %arg0 : i32 to i8
func.func @truncations(%x: i32) -> i8 {
  %half = arith.trunci %x : i32 to i16
  %byte = "arith.trunci"(%half) {overflowFlags = #arith.overflow<nuw>} : (i16) -> i8
  return %byte : i8
}

// C gives 0.0, and MLIR's folder NaN.
// CHECK-LABEL: @angle_of_zeros
// CHECK-NEXT: %[[ZERO:.*]] = arith.constant 0.0
// CHECK-NEXT: math.atan2 %[[ZERO]], %[[ZERO]]
func.func @angle_of_zeros(%p: i1) -> f32 {
  %never = arith.xori %p, %p : i1
  %zero = arith.uitofp %never : i1 to f32
  %angle = math.atan2 %zero, %zero : f32
  return %angle : f32
}

// CHECK-LABEL: @constants
// CHECK-NEXT: %[[SUM:.*]] = arith.constant dense<[-3, 4]>
// CHECK-NEXT: return %[[SUM]], %[[SUM]]
func.func @constants() -> (vector<2xi8>, vector<2xi8>) {
  %a = arith.constant dense<[-5, 9]> : vector<2xi8>
  %b = arith.constant dense<2> : vector<2xi8>
  %0 = arith.floordivsi %a, %b : vector<2xi8>
  %1 = arith.constant dense<[-3, 4]> : vector<2xi8>
  return %0, %1 : vector<2xi8>, vector<2xi8>
}

// CHECK-LABEL: @index_may_have_32_bits
// CHECK-DAG: arith.constant 4294967300 : index
// CHECK: arith.shrui
// CHECK-NEXT: arith.cmpi
// CHECK-NEXT: arith.index_cast %arg0
// CHECK-NEXT: arith.index_cast
// CHECK-NEXT: return {{.*}}, %arg1 :
func.func @index_may_have_32_bits(%wide: i64, %narrow: i32) -> (index, index, i1, i64, i32) {
  %big = arith.constant 4294967296 : index
  %four = arith.constant 4 : index
  %sum = arith.addi %big, %four : index
  %quotient = arith.divui %big, %four : index
  %less = arith.cmpi ult, %four, %big : index
  %0 = arith.index_cast %wide : i64 to index
  %1 = arith.index_cast %0 : index to i64
  %2 = arith.index_cast %narrow : i32 to index
  %3 = arith.index_cast %2 : index to i32
  return %sum, %quotient, %less, %1, %3 : index, index, i1, i64, i32
}

// A module is a graph region, so an op may use itself.
// CHECK-LABEL: module @cycles
// CHECK: %[[HELD:.*]] = arith.select %true, %[[HELD]]
// CHECK: "my.use"
module @cycles {
  %other = "my.input"() : () -> i32
  %true = arith.constant true
  %zero = arith.constant 0 : i32
  %held = arith.select %true, %held, %other : i32
  %a = arith.addi %b, %zero : i32
  %b = arith.xori %a, %zero : i32
  "my.use"(%held, %a) : (i32, i32) -> ()
}
