// A valid op with no right mapping stays as it is, with one warning.
// RUN: dagmatch-opt --legalize-hlo-to-tf --verify-diagnostics --mlir-print-op-generic %s \
// RUN:   | FileCheck %s --implicit-check-not=tf.
// RUN: not dagmatch-opt --legalize-hlo-to-tf=full=true %s 2>&1 | FileCheck %s --check-prefix=FULL
// FULL: error: 'stablehlo.cholesky' is not mapped to TensorFlow

!i = tensor<i32>
!v = tensor<3xi32>
!c = tensor<complex<f32>>
!f8 = tensor<f8E4M3FN>
!high = tensor<1x1x1x1x1x1x1x1x2xi32>

func.func @elementwise(%i: !i, %c: !c, %f8: !f8, %high: !high, %v: !v, %m: tensor<3x3xi32>, %sparse: tensor<3xi32, "packed">, %bits: tensor<8xi1>) {
  // expected-warning @+1 {{'stablehlo.cholesky' is not mapped to TensorFlow: no rule has this op as its root}}
  %0 = "stablehlo.cholesky"(%i) : (!i) -> !i
  // expected-warning @+1 {{TensorFlow has no arithmetic on this element type}}
  %1 = "stablehlo.add"(%f8, %f8) : (!f8, !f8) -> !f8
  // expected-warning @+1 {{it is not defined on this element type}}
  %2 = "stablehlo.remainder"(%c, %c) : (!c, !c) -> !c
  // expected-warning @+1 {{tf.SelectV2 has no kernel for so high a rank}}
  %3 = "stablehlo.shift_left"(%high, %high) : (!high, !high) -> !high
  // expected-warning @+1 {{broadcast_dimensions = array<i64: 0>}}
  %4 = "chlo.broadcast_add"(%m, %v) {broadcast_dimensions = array<i64: 0>} : (tensor<3x3xi32>, !v) -> tensor<3x3xi32>
  // expected-warning @+1 {{TensorFlow's tensors have no encoding}}
  %5 = "mhlo.negate"(%sparse) : (tensor<3xi32, "packed">) -> tensor<3xi32, "packed">
  // expected-warning @+1 {{TensorFlow stores an i1 in a whole byte}}
  %6 = "stablehlo.bitcast_convert"(%bits) : (tensor<8xi1>) -> tensor<i8>
  return
}

func.func @shapes(%i: !i, %high: !high, %d: tensor<?xi32>, %f: tensor<3xf32>) {
  // expected-warning @+1 {{tf.ReverseV2 has no kernel for so high a rank}}
  %0 = "stablehlo.reverse"(%high) {dimensions = array<i64: 8>} : (!high) -> !high
  // expected-warning @+1 {{interior padding needs a static shape}}
  %1 = "stablehlo.pad"(%d, %i) {edge_padding_low = array<i64: 0>, edge_padding_high = array<i64: 0>, interior_padding = array<i64: 1>} : (tensor<?xi32>, !i) -> tensor<?xi32>
  // expected-warning @+1 {{its result type cannot hold the products of its operands}}
  %2 = "stablehlo.dot"(%f, %f) : (tensor<3xf32>, tensor<3xf32>) -> !i
  // expected-warning @+1 {{cannot choose the 'algorithm'}}
  %3 = "stablehlo.dot_general"(%f, %f) {dot_dimension_numbers = #stablehlo.dot<>, algorithm = #stablehlo.dot_algorithm<lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false>} : (tensor<3xf32>, tensor<3xf32>) -> tensor<3x3xf32>
  return
}

// A reducer is a part of its op, so it stays too, with no warning of its own.
// CHECK: "stablehlo.reduce"
// CHECK: "stablehlo.custom_call"
// CHECK: "stablehlo.sort"
// CHECK: "stablehlo.compare"
func.func @bodies(%v: !v, %i: !i) {
  // expected-warning @+1 {{its body holds an op that is not elementwise on scalars}}
  %0 = "stablehlo.reduce"(%v, %i) ({
  ^bb0(%a: !i, %b: !i):
    %c = "stablehlo.custom_call"(%a, %b) : (!i, !i) -> !i
    "stablehlo.return"(%c) : (!i) -> ()
  }) {dimensions = array<i64: 0>} : (!v, !i) -> !i
  // expected-warning @+1 {{its comparator is no strict comparison}}
  %1 = "stablehlo.sort"(%v) ({
  ^bb0(%a: !i, %b: !i):
    %c = "stablehlo.compare"(%a, %b) {comparison_direction = #stablehlo<comparison_direction LE>} : (!i, !i) -> tensor<i1>
    "stablehlo.return"(%c) : (tensor<i1>) -> ()
  }) : (!v) -> !v
  // expected-warning @+1 {{its comparator is no strict comparison}}
  %2 = "stablehlo.sort"(%v) ({
  ^bb0(%a: !i, %b: !i):
    %n = "stablehlo.negate"(%a) : (!i) -> !i
    %c = "stablehlo.compare"(%n, %b) {comparison_direction = #stablehlo<comparison_direction LT>} : (!i, !i) -> tensor<i1>
    "stablehlo.return"(%c) : (tensor<i1>) -> ()
  }) : (!v) -> !v
  // expected-warning @+1 {{with padding, the initial value must be the body's identity}}
  %3 = "stablehlo.reduce_window"(%v, %i) ({
  ^bb0(%a: !i, %b: !i):
    %c = "stablehlo.add"(%a, %b) : (!i, !i) -> !i
    "stablehlo.return"(%c) : (!i) -> ()
  }) {window_dimensions = array<i64: 2>, padding = dense<[[1, 0]]> : tensor<1x2xi64>} : (!v, !i) -> !v
  return
}

// The body of a loop is a part of the program.
// CHECK: "stablehlo.while"
// CHECK: "tf.Less"
// CHECK: "tf.AddV2"
func.func @loop(%i: !i, %limit: !i, %token: !stablehlo.token) {
  // expected-warning @+1 {{its operands and result must be tensors}}
  %0:2 = "stablehlo.while"(%i, %token) ({
  ^bb0(%a: !i, %t: !stablehlo.token):
    %c = "stablehlo.compare"(%a, %limit) {comparison_direction = #stablehlo<comparison_direction LT>} : (!i, !i) -> tensor<i1>
    "stablehlo.return"(%c) : (tensor<i1>) -> ()
  }, {
  ^bb0(%a: !i, %t: !stablehlo.token):
    %c = "stablehlo.add"(%a, %a) : (!i, !i) -> !i
    "stablehlo.return"(%c, %t) : (!i, !stablehlo.token) -> ()
  }) : (!i, !stablehlo.token) -> (!i, !stablehlo.token)
  return
}
