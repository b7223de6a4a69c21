// Each op becomes the TF op of the mapping table. Whether the values are right
// is for tests/conformance/hlo to say.
// RUN: dagmatch-opt --legalize-hlo-to-tf='full=true exact=false' %s | FileCheck %s

!f = tensor<4xf32>
!i = tensor<4xi32>
!u = tensor<4xui32>
!p = tensor<4xi1>
!c = tensor<4xcomplex<f32>>

// CHECK-LABEL: @binary_float(
func.func @binary_float(%x: !f, %y: !f) {
  // CHECK-NEXT: "tf.AddV2"(%arg0, %arg1)
  %0 = "stablehlo.add"(%x, %y) : (!f, !f) -> !f
  // CHECK-NEXT: "tf.Sub"(%arg0, %arg1)
  %1 = "stablehlo.subtract"(%x, %y) : (!f, !f) -> !f
  // CHECK-NEXT: "tf.Mul"(%arg0, %arg1)
  %2 = "stablehlo.multiply"(%x, %y) : (!f, !f) -> !f
  // CHECK-NEXT: "tf.Div"(%arg0, %arg1)
  %3 = "stablehlo.divide"(%x, %y) : (!f, !f) -> !f
  // CHECK-NEXT: "tf.Mod"(%arg0, %arg1)
  %4 = "stablehlo.remainder"(%x, %y) : (!f, !f) -> !f
  // CHECK-NEXT: "tf.Pow"(%arg0, %arg1)
  %5 = "stablehlo.power"(%x, %y) : (!f, !f) -> !f
  // CHECK-NEXT: "tf.Maximum"(%arg0, %arg1)
  %6 = "stablehlo.maximum"(%x, %y) : (!f, !f) -> !f
  // CHECK-NEXT: "tf.Minimum"(%arg0, %arg1)
  %7 = "stablehlo.minimum"(%x, %y) : (!f, !f) -> !f
  // CHECK-NEXT: "tf.Atan2"(%arg0, %arg1)
  %8 = "stablehlo.atan2"(%x, %y) : (!f, !f) -> !f
  // CHECK-NEXT: "tf.Complex"(%arg0, %arg1)
  %9 = "stablehlo.complex"(%x, %y) : (!f, !f) -> !c
  // CHECK-NEXT: return
  return
}

// CHECK-LABEL: @binary_integer(
func.func @binary_integer(%x: !i, %y: !i) {
  // CHECK-NEXT: %[[Y:.*]] = "tf.Const"
  %three = "stablehlo.constant"() {value = dense<3> : !i} : () -> !i
  // CHECK-NEXT: "tf.Div"(%arg0, %[[Y]])
  %0 = "stablehlo.divide"(%x, %three) : (!i, !i) -> !i
  // CHECK-NEXT: "tf.Mod"(%arg0, %[[Y]])
  %1 = "stablehlo.remainder"(%x, %three) : (!i, !i) -> !i
  // CHECK-NEXT: "tf.Maximum"(%arg0, %arg1)
  %2 = "stablehlo.maximum"(%x, %y) : (!i, !i) -> !i
  // CHECK-NEXT: "tf.BitwiseAnd"(%arg0, %arg1)
  %3 = "stablehlo.and"(%x, %y) : (!i, !i) -> !i
  // CHECK-NEXT: "tf.BitwiseOr"(%arg0, %arg1)
  %4 = "stablehlo.or"(%x, %y) : (!i, !i) -> !i
  // CHECK-NEXT: "tf.BitwiseXor"(%arg0, %arg1)
  %5 = "stablehlo.xor"(%x, %y) : (!i, !i) -> !i
  // CHECK-NEXT: return
  return
}

// CHECK-LABEL: @binary_unsigned(
func.func @binary_unsigned(%x: !u, %y: !u) {
  // CHECK: %[[ZERO:.*]] = "tf.Equal"(%arg1,
  // CHECK: %[[Y:.*]] = "tf.SelectV2"(%[[ZERO]], %{{.*}}, %arg1)
  // CHECK-NEXT: %[[REST:.*]] = "tf.FloorMod"(%arg0, %[[Y]])
  // CHECK-NEXT: "tf.SelectV2"(%[[ZERO]], %arg0, %[[REST]])
  %0 = "stablehlo.remainder"(%x, %y) : (!u, !u) -> !u
  // CHECK-NEXT: return
  return
}

// CHECK-LABEL: @binary_bool(
func.func @binary_bool(%x: !p, %y: !p) {
  // CHECK-NEXT: "tf.LogicalAnd"(%arg0, %arg1)
  %0 = "stablehlo.and"(%x, %y) : (!p, !p) -> !p
  // CHECK-NEXT: "tf.LogicalOr"(%arg0, %arg1)
  %1 = "stablehlo.or"(%x, %y) : (!p, !p) -> !p
  // CHECK-NEXT: "tf.NotEqual"(%arg0, %arg1)
  %2 = "stablehlo.xor"(%x, %y) : (!p, !p) -> !p
  // CHECK-NEXT: "tf.LogicalOr"(%arg0, %arg1)
  %3 = "stablehlo.add"(%x, %y) : (!p, !p) -> !p
  // CHECK-NEXT: "tf.LogicalAnd"(%arg0, %arg1)
  %4 = "stablehlo.multiply"(%x, %y) : (!p, !p) -> !p
  // CHECK-NEXT: "tf.LogicalOr"(%arg0, %arg1)
  %5 = "stablehlo.maximum"(%x, %y) : (!p, !p) -> !p
  // CHECK-NEXT: "tf.LogicalAnd"(%arg0, %arg1)
  %6 = "stablehlo.minimum"(%x, %y) : (!p, !p) -> !p
  // CHECK-NEXT: return
  return
}

// CHECK-LABEL: @compare(
func.func @compare(%x: !f, %y: !f) {
  // CHECK-NEXT: "tf.Equal"(%arg0, %arg1)
  %0 = "stablehlo.compare"(%x, %y) {comparison_direction = #stablehlo<comparison_direction EQ>} : (!f, !f) -> !p
  // CHECK-NEXT: "tf.NotEqual"(%arg0, %arg1)
  %1 = "stablehlo.compare"(%x, %y) {comparison_direction = #stablehlo<comparison_direction NE>} : (!f, !f) -> !p
  // CHECK-NEXT: "tf.GreaterEqual"(%arg0, %arg1)
  %2 = "stablehlo.compare"(%x, %y) {comparison_direction = #stablehlo<comparison_direction GE>} : (!f, !f) -> !p
  // CHECK-NEXT: "tf.Greater"(%arg0, %arg1)
  %3 = "stablehlo.compare"(%x, %y) {comparison_direction = #stablehlo<comparison_direction GT>} : (!f, !f) -> !p
  // CHECK-NEXT: "tf.LessEqual"(%arg0, %arg1)
  %4 = "stablehlo.compare"(%x, %y) {comparison_direction = #stablehlo<comparison_direction LE>} : (!f, !f) -> !p
  // CHECK-NEXT: "tf.Less"(%arg0, %arg1)
  %5 = "stablehlo.compare"(%x, %y) {comparison_direction = #stablehlo<comparison_direction LT>} : (!f, !f) -> !p
  // CHECK-NEXT: return
  return
}

// CHECK-LABEL: @unary_float(
func.func @unary_float(%x: !f) {
  // CHECK-NEXT: "tf.Abs"(%arg0)
  %0 = "stablehlo.abs"(%x) : (!f) -> !f
  // CHECK-NEXT: "tf.Bitcast"(%arg0)
  %1 = "stablehlo.bitcast_convert"(%x) : (!f) -> !i
  // CHECK-NEXT: "tf.Ceil"(%arg0)
  %2 = "stablehlo.ceil"(%x) : (!f) -> !f
  // CHECK-NEXT: "tf.Cast"(%arg0)
  %3 = "stablehlo.convert"(%x) : (!f) -> !i
  // CHECK-NEXT: "tf.Cos"(%arg0)
  %4 = "stablehlo.cosine"(%x) : (!f) -> !f
  // CHECK-NEXT: "tf.Exp"(%arg0)
  %5 = "stablehlo.exponential"(%x) : (!f) -> !f
  // CHECK-NEXT: "tf.Expm1"(%arg0)
  %6 = "stablehlo.exponential_minus_one"(%x) : (!f) -> !f
  // CHECK-NEXT: "tf.Floor"(%arg0)
  %7 = "stablehlo.floor"(%x) : (!f) -> !f
  // CHECK-NEXT: "tf.ZerosLike"(%arg0)
  %8 = "stablehlo.imag"(%x) : (!f) -> !f
  // CHECK-NEXT: "tf.IsFinite"(%arg0)
  %9 = "stablehlo.is_finite"(%x) : (!f) -> !p
  // CHECK-NEXT: "tf.Log"(%arg0)
  %10 = "stablehlo.log"(%x) : (!f) -> !f
  // CHECK-NEXT: "tf.Log1p"(%arg0)
  %11 = "stablehlo.log_plus_one"(%x) : (!f) -> !f
  // CHECK-NEXT: "tf.Sigmoid"(%arg0)
  %12 = "stablehlo.logistic"(%x) : (!f) -> !f
  // CHECK-NEXT: "tf.Neg"(%arg0)
  %13 = "stablehlo.negate"(%x) : (!f) -> !f
  // CHECK-NEXT: "tf.Round"(%arg0)
  %14 = "stablehlo.round_nearest_even"(%x) : (!f) -> !f
  // CHECK-NEXT: "tf.Rsqrt"(%arg0)
  %15 = "stablehlo.rsqrt"(%x) : (!f) -> !f
  // CHECK-NEXT: "tf.Sin"(%arg0)
  %16 = "stablehlo.sine"(%x) : (!f) -> !f
  // CHECK-NEXT: "tf.Sqrt"(%arg0)
  %17 = "stablehlo.sqrt"(%x) : (!f) -> !f
  // CHECK-NEXT: "tf.Tanh"(%arg0)
  %18 = "stablehlo.tanh"(%x) : (!f) -> !f
  // CHECK-NEXT: return
  return
}

// CHECK-LABEL: @unary_integer(
func.func @unary_integer(%x: !i) {
  // CHECK-NEXT: "tf.Invert"(%arg0)
  %0 = "stablehlo.not"(%x) : (!i) -> !i
  // CHECK-NEXT: "tf.Sign"(%arg0)
  %1 = "stablehlo.sign"(%x) : (!i) -> !i
  // CHECK-NEXT: return
  return
}

// CHECK-LABEL: @unary_bool(
func.func @unary_bool(%x: !p) {
  // CHECK-NEXT: "tf.LogicalNot"(%arg0)
  %0 = "stablehlo.not"(%x) : (!p) -> !p
  // CHECK-NEXT: return
  return
}

// CHECK-LABEL: @unary_complex(
func.func @unary_complex(%x: !c) {
  // CHECK-NEXT: "tf.ComplexAbs"(%arg0)
  %0 = "stablehlo.abs"(%x) : (!c) -> !f
  // CHECK-NEXT: "tf.Real"(%arg0)
  %1 = "stablehlo.real"(%x) : (!c) -> !f
  // CHECK-NEXT: "tf.Imag"(%arg0)
  %2 = "stablehlo.imag"(%x) : (!c) -> !f
  // CHECK-NEXT: return
  return
}

// CHECK-LABEL: @chlo(
func.func @chlo(%x: tensor<?x4xf32>, %y: !f) {
  // CHECK-NEXT: "tf.Sub"(%arg0, %arg1) {{.*}} -> tensor<?x4xf32>
  %0 = "chlo.broadcast_subtract"(%x, %y) : (tensor<?x4xf32>, !f) -> tensor<?x4xf32>
  // CHECK-NEXT: "tf.Less"(%arg1, %arg0) {{.*}} -> tensor<?x4xi1>
  %1 = "chlo.broadcast_compare"(%y, %x) {broadcast_dimensions = array<i64: 1>, comparison_direction = #chlo<comparison_direction LT>} : (!f, tensor<?x4xf32>) -> tensor<?x4xi1>
  return
}

// CHECK-LABEL: @select(
func.func @select(%c: tensor<i1>, %x: !f, %y: !f) -> !f {
  // CHECK-NEXT: "tf.Select"(%arg0, %arg1, %arg2)
  %0 = "stablehlo.select"(%c, %x, %y) : (tensor<i1>, !f, !f) -> !f
  return %0 : !f
}
