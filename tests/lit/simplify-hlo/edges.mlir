// RUN: dagmatch-opt %s --simplify-hlo | FileCheck %s

!t = tensor<?xf32>
!shape = tensor<1xindex>

// CHECK-LABEL: @shapes
// CHECK-NEXT: return %arg0, %arg1
func.func @shapes(%x: !t, %shape: !shape) -> (!t, !shape) {
  %own = "shape.shape_of"(%x) : (!t) -> !shape
  %0 = "stablehlo.dynamic_broadcast_in_dim"(%x, %own) <{broadcast_dimensions = array<i64: 0>}> : (!t, !shape) -> !t
  %reshaped = "stablehlo.dynamic_reshape"(%x, %shape) : (!t, !shape) -> !t
  %1 = "shape.shape_of"(%reshaped) : (!t) -> !shape
  return %0, %1 : !t, !shape
}

// CHECK-LABEL: @attributes_stay
// CHECK-NEXT: "stablehlo.sort"(%arg0) <{dimension = 0 : i64, is_stable = true}>
// CHECK: {mhlo.sharding = "{replicated}"}
func.func @attributes_stay(%x: !t) -> !t {
  %0 = "stablehlo.sort"(%x) <{dimension = -1 : i64, is_stable = true}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %less = "stablehlo.compare"(%a, %b) <{comparison_direction = #stablehlo<comparison_direction LT>}> : (tensor<f32>, tensor<f32>) -> tensor<i1>
    "stablehlo.return"(%less) : (tensor<i1>) -> ()
  }) {mhlo.sharding = "{replicated}"} : (!t) -> !t
  return %0 : !t
}

!m = tensor<2x3xf32>

// Nothing has verified these ops, and each stays.
// CHECK-LABEL: @malformed
// CHECK-COUNT-10: "stablehlo.
func.func @malformed(%x: !m) {
  %0 = "stablehlo.transpose"(%x) {permutation = array<i64: 0, 7>} : (!m) -> !m
  %1 = "stablehlo.transpose"(%0) {permutation = array<i64: -1, 2>} : (!m) -> !m
  %2 = "stablehlo.transpose"(%x) {permutation = "none"} : (!m) -> !m
  %3 = "stablehlo.broadcast_in_dim"(%x) {broadcast_dimensions = dense<0> : tensor<1000000000000xi64>} : (!m) -> !m
  %4 = "stablehlo.iota"() {iota_dimension = 2 : i64} : () -> !m
  %5 = "stablehlo.tuple"(%x) : (!m) -> tuple<!m>
  %6 = "stablehlo.get_tuple_element"(%5) {index = 1 : i32} : (tuple<!m>) -> !m
  %7:2 = "stablehlo.sort"(%x) : (!m) -> (!m, !m)
  %8:2 = "stablehlo.while"(%x, %x) ({}, {}) : (!m, !m) -> (!m, !m)
  %9 = "stablehlo.reduce"() {dimensions = array<i64>} : () -> !m
  return
}
