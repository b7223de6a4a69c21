// Under vmap, JAX transposes an operand anew at each use, or after its sign.
// RUN: dagmatch-opt --legalize-hlo-to-tf %s | FileCheck %s --implicit-check-not=tf.Sign
// RUN: sed '/%%signs =/s/1, 2, 0/2, 0, 1/' %s | dagmatch-opt --legalize-hlo-to-tf \
// RUN:   | FileCheck %s --check-prefix=MISS --implicit-check-not=tf.FloorDiv

// CHECK: %[[X:.*]] = "tf.Transpose"(%arg0,
// CHECK: "tf.FloorDiv"(%[[X]],
// MISS: "tf.Div"

!i = tensor<2x2x2xi32>
!p = tensor<2x2x2xi1>
#ne = #stablehlo<comparison_direction NE>

func.func @main(%x: !i, %y: !i) -> !i {
  %zero = "stablehlo.constant"() {value = dense<0> : !i} : () -> !i
  %one = "stablehlo.constant"() {value = dense<1> : !i} : () -> !i
  %0 = "stablehlo.transpose"(%x) {permutation = array<i64: 1, 2, 0>} : (!i) -> !i
  %q = "stablehlo.divide"(%0, %y) : (!i, !i) -> !i
  %1 = "stablehlo.sign"(%x) : (!i) -> !i
  %signs = "stablehlo.transpose"(%1) {permutation = array<i64: 1, 2, 0>} : (!i) -> !i
  %2 = "stablehlo.sign"(%y) : (!i) -> !i
  %3 = "stablehlo.compare"(%signs, %2) {comparison_direction = #ne} : (!i, !i) -> !p
  // The same order, spelled as a broadcast.
  %4 = "stablehlo.broadcast_in_dim"(%x) {broadcast_dimensions = array<i64: 2, 0, 1>} : (!i) -> !i
  %5 = "stablehlo.remainder"(%4, %y) : (!i, !i) -> !i
  %6 = "stablehlo.compare"(%5, %zero) {comparison_direction = #ne} : (!i, !i) -> !p
  %7 = "stablehlo.and"(%3, %6) : (!p, !p) -> !p
  %8 = "stablehlo.subtract"(%q, %one) : (!i, !i) -> !i
  %9 = "stablehlo.select"(%7, %8, %q) : (!p, !i, !i) -> !i
  return %9 : !i
}
