// The sign of a zero is corrected only where two zeros can meet.
// RUN: dagmatch-opt --legalize-hlo-to-tf=full=true %s | grep -v tf.Const | FileCheck %s

!t = tensor<4xf32>
!deep = tensor<1x1x1x1x1x1x1x1x2xf32>
!whole = tensor<1x1x1x1x1x1x1x1x2xi32>

// CHECK-LABEL: @constants(
func.func @constants(%x: !t) {
  %zero = "stablehlo.constant"() {value = dense<0.0> : !t} : () -> !t
  %six = "stablehlo.constant"() {value = dense<6.0> : !t} : () -> !t
  // CHECK-NEXT: "tf.Minimum"(%arg0,
  %0 = "stablehlo.minimum"(%six, %x) : (!t, !t) -> !t
  // CHECK-NEXT: "tf.Maximum"(%arg0,
  // CHECK-NEXT: "tf.Abs"
  %1 = "stablehlo.maximum"(%x, %zero) : (!t, !t) -> !t
  // CHECK-NEXT: "tf.Maximum"(%arg0,
  // CHECK-NEXT: "tf.Abs"
  // CHECK-NEXT: "tf.Minimum"
  %2 = "stablehlo.clamp"(%zero, %x, %six) : (!t, !t, !t) -> !t
  // CHECK-NEXT: return
  return
}

// tf.SelectV2 has no kernel for this rank.
// CHECK-LABEL: @rank_nine(
// CHECK-NOT: tf.SelectV2
// CHECK-COUNT-3: "tf.Select"
func.func @rank_nine(%x: !deep, %y: !deep, %i: !whole) {
  %0 = "stablehlo.maximum"(%x, %y) : (!deep, !deep) -> !deep
  %1 = "stablehlo.divide"(%i, %i) : (!whole, !whole) -> !whole
  return
}
