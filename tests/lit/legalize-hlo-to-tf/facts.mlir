// A fact lets an exact form drop its guard or its correction.
// RUN: dagmatch-opt %s --legalize-hlo-to-tf | FileCheck %s

// CHECK-LABEL: @divisors
// CHECK-NOT: tf.Equal
// CHECK: tf.Div
// CHECK: tf.Equal
// CHECK: tf.Div
func.func @divisors(%x: tensor<4xi32>, %byte: tensor<4xui8>) -> (tensor<4xi32>, tensor<4xi32>) {
  %one = "stablehlo.constant"() {value = dense<1> : tensor<4xi32>} : () -> tensor<4xi32>
  %y = "stablehlo.convert"(%byte) : (tensor<4xui8>) -> tensor<4xi32>
  %more = "stablehlo.add"(%y, %one) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %0 = "stablehlo.divide"(%x, %more) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %1 = "stablehlo.divide"(%x, %y) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %0, %1 : tensor<4xi32>, tensor<4xi32>
}

// CHECK-LABEL: @sizes
// CHECK-NEXT: tf.Abs
// CHECK-NEXT: tf.Abs
// CHECK-NEXT: tf.Maximum
// CHECK-NEXT: return
func.func @sizes(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "stablehlo.abs"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "stablehlo.abs"(%y) : (tensor<4xf32>) -> tensor<4xf32>
  %2 = "stablehlo.maximum"(%0, %1) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %2 : tensor<4xf32>
}

// Pixels are never NaN.
// CHECK-LABEL: @pixels
// CHECK-NOT: tf.Bitcast
// CHECK: "tf.MaxPool"{{.*}} -> tensor<1x2x2x1xf32>
func.func @pixels(%image: tensor<1x4x4x1xui8>) -> tensor<1x2x2x1xf32> {
  %x = "stablehlo.convert"(%image) : (tensor<1x4x4x1xui8>) -> tensor<1x4x4x1xf32>
  %least = "stablehlo.constant"() {value = dense<0xFF800000> : tensor<f32>} : () -> tensor<f32>
  %0 = "stablehlo.reduce_window"(%x, %least) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %m = "stablehlo.maximum"(%a, %b) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    "stablehlo.return"(%m) : (tensor<f32>) -> ()
  }) {window_dimensions = array<i64: 1, 2, 2, 1>, window_strides = array<i64: 1, 2, 2, 1>} : (tensor<1x4x4x1xf32>, tensor<f32>) -> tensor<1x2x2x1xf32>
  return %0 : tensor<1x2x2x1xf32>
}
