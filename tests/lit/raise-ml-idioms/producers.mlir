// RUN: dagmatch-opt --raise-ml-idioms --split-input-file %s -o %t
// RUN: FileCheck %s < %t
// RUN: dagmatch-opt --raise-ml-idioms --split-input-file %t | diff - %t
// Spellings that JAX does not write.

!t = tensor<4xf32>

// XLA's `erf` is a custom call.
// CHECK-LABEL: @erf_call
// CHECK-NEXT: "stablehlo.composite"(%arg0) {{.*}}approximate = false{{.*}} name = "dagmatch.gelu"
// CHECK-NEXT: return
func.func @erf_call(%x: !t) -> !t {
  %half = "stablehlo.constant"() <{value = dense<0.5> : !t}> : () -> !t
  %root = "stablehlo.constant"() <{value = dense<0.707106769> : !t}> : () -> !t
  %one = "stablehlo.constant"() <{value = dense<1.0> : !t}> : () -> !t
  %0 = "stablehlo.multiply"(%x, %half) : (!t, !t) -> !t
  %1 = "stablehlo.multiply"(%x, %root) : (!t, !t) -> !t
  %2 = "stablehlo.custom_call"(%1) <{call_target_name = "mhlo.erf"}> : (!t) -> !t
  %3 = "stablehlo.add"(%2, %one) : (!t, !t) -> !t
  %4 = "stablehlo.multiply"(%0, %3) : (!t, !t) -> !t
  return %4 : !t
}

// Another call is no identity, and a constraint that nothing uses stays.
// CHECK-LABEL: @left_alone
// CHECK-NOT: stablehlo.composite
// CHECK: sdy.sharding_constraint
// CHECK-NOT: stablehlo.composite
// CHECK: return
func.func @left_alone(%x: !t) -> (!t, !t) {
  %0 = "stablehlo.logistic"(%x) : (!t) -> !t
  %1 = "stablehlo.custom_call"(%0) <{call_target_name = "Other"}> : (!t) -> !t
  %2 = "stablehlo.multiply"(%x, %1) : (!t, !t) -> !t
  %3 = "stablehlo.logistic"(%2) : (!t) -> !t
  %4 = "sdy.sharding_constraint"(%3) <{sharding = #sdy.sharding<@mesh, [{"d"}]>}> : (!t) -> !t
  %5 = "stablehlo.multiply"(%2, %3) : (!t, !t) -> !t
  return %2, %5 : !t, !t
}

// -----

!s = tensor<3x3xf32>
!wide = tensor<3x3xf64>
!truths = tensor<3x3xi1>
!row = tensor<3xi1>
!b = tensor<i1>
!f = tensor<f32>
#product = #stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>

// PyTorch/XLA compares in f64, and has a select in the body of `any`.
// CHECK-LABEL: @empty_rows
// CHECK-NEXT: "stablehlo.composite"(%arg0, %arg1, %arg2) {{.*}} zero_if_infinite = true{{.*}} name = "dagmatch.attention"
// CHECK-NEXT: return
func.func @empty_rows(%q: !s, %k: !s, %v: !s) -> !s {
  %true = "stablehlo.constant"() <{value = dense<true> : !b}> : () -> !b
  %false = "stablehlo.constant"() <{value = dense<false> : !b}> : () -> !b
  %zero = "stablehlo.constant"() <{value = dense<0.0> : !f}> : () -> !f
  %zeros = "stablehlo.constant"() <{value = dense<0.0> : !s}> : () -> !s
  %least = "stablehlo.constant"() <{value = dense<0xFFF0000000000000> : !wide}> : () -> !wide
  %scores = "stablehlo.dot_general"(%q, %k) <{dot_dimension_numbers = #product}> : (!s, !s) -> !s
  %0 = "stablehlo.convert"(%scores) : (!s) -> !wide
  %1 = "stablehlo.compare"(%0, %least) <{comparison_direction = #stablehlo<comparison_direction EQ>}> : (!wide, !wide) -> !truths
  %2 = "stablehlo.not"(%1) : (!truths) -> !truths
  %any = "stablehlo.reduce"(%2, %false) <{dimensions = array<i64: 1>}> ({
  ^bb0(%a: !b, %b: !b):
    %c = "stablehlo.or"(%a, %b) : (!b, !b) -> !b
    %d = "stablehlo.select"(%c, %true, %false) : (!b, !b, !b) -> !b
    "stablehlo.return"(%d) : (!b) -> ()
  }) : (!truths, !b) -> !row
  %3 = "stablehlo.not"(%any) : (!row) -> !row
  %empty = "stablehlo.broadcast_in_dim"(%3) <{broadcast_dimensions = array<i64: 0>}> : (!row) -> !truths
  %e = "stablehlo.exponential"(%scores) : (!s) -> !s
  %sum = "stablehlo.reduce"(%e, %zero) <{dimensions = array<i64: 1>}> ({
  ^bb0(%a: !f, %b: !f):
    %c = "stablehlo.add"(%a, %b) : (!f, !f) -> !f
    "stablehlo.return"(%c) : (!f) -> ()
  }) : (!s, !f) -> tensor<3xf32>
  %4 = "stablehlo.broadcast_in_dim"(%sum) <{broadcast_dimensions = array<i64: 0>}> : (tensor<3xf32>) -> !s
  %5 = "stablehlo.divide"(%e, %4) : (!s, !s) -> !s
  %weights = "stablehlo.select"(%empty, %zeros, %5) : (!truths, !s, !s) -> !s
  %6 = "stablehlo.dot_general"(%weights, %v) <{dot_dimension_numbers = #product}> : (!s, !s) -> !s
  return %6 : !s
}
