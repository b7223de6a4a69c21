// Convolutions and windows become the ops that a TensorFlow user would write.
// RUN: dagmatch-opt --legalize-hlo-to-tf='full=true exact=false' %s | FileCheck %s
// RUN: dagmatch-opt --legalize-hlo-to-tf=full=true %s | FileCheck %s --check-prefix=EXACT

!s = tensor<f32>
!image = tensor<1x8x8x4xf32>
!half = tensor<1x4x4x4xf32>
#nhwc = #stablehlo.conv<[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]>

// CHECK-LABEL: @convolve(
func.func @convolve(%x: !image, %k: tensor<3x3x4x4xf32>, %d: tensor<3x3x1x4xf32>, %small: !half) {
  // CHECK-NEXT: "tf.Conv2D"(%arg0, %arg1) {dilations = [1, 1, 1, 1], padding = "SAME", strides = [1, 2, 2, 1]}
  %0 = "stablehlo.convolution"(%x, %k) {dimension_numbers = #nhwc, feature_group_count = 1, batch_group_count = 1, window_strides = array<i64: 2, 2>, padding = dense<[[0, 1], [0, 1]]> : tensor<2x2xi64>} : (!image, tensor<3x3x4x4xf32>) -> !half
  // CHECK-NEXT: "tf.Conv2D"(%arg0, %arg1) {dilations = [1, 1, 1, 1], explicit_paddings = [0, 0, 1, 1, 1, 1, 0, 0], padding = "EXPLICIT"
  %1 = "mhlo.convolution"(%x, %k) {dimension_numbers = #mhlo.conv<raw input_feature_dimension = 3, input_spatial_dimensions = [1, 2], kernel_input_feature_dimension = 2, kernel_output_feature_dimension = 3, kernel_spatial_dimensions = [0, 1], output_feature_dimension = 3, output_spatial_dimensions = [1, 2]>, feature_group_count = 1, batch_group_count = 1, window_strides = dense<2> : tensor<2xi64>, padding = dense<1> : tensor<2x2xi64>} : (!image, tensor<3x3x4x4xf32>) -> !half
  // CHECK: "tf.DepthwiseConv2dNative"(%arg0,
  %2 = "stablehlo.convolution"(%x, %d) {dimension_numbers = #nhwc, feature_group_count = 4, batch_group_count = 1, padding = dense<1> : tensor<2x2xi64>} : (!image, tensor<3x3x1x4xf32>) -> !image
  // CHECK: "tf.Conv2DBackpropInput"({{.*}}, %arg3) {padding = "SAME", strides = [1, 2, 2, 1]}
  %3 = "stablehlo.convolution"(%small, %k) {dimension_numbers = #nhwc, feature_group_count = 1, batch_group_count = 1, lhs_dilation = array<i64: 2, 2>, padding = dense<[[2, 1], [2, 1]]> : tensor<2x2xi64>} : (!half, tensor<3x3x4x4xf32>) -> !image
  return
}

// CHECK-LABEL: @pool(
// EXACT-LABEL: @pool(
func.func @pool(%x: !image, %slope: !half) {
  %lowest = "stablehlo.constant"() {value = dense<0xFF800000> : !s} : () -> !s
  %zero = "stablehlo.constant"() {value = dense<0.0> : !s} : () -> !s
  // CHECK-NEXT: "tf.MaxPool"(%arg0) {ksize = [1, 2, 2, 1], padding = "VALID", strides = [1, 2, 2, 1]}
  // EXACT: "tf.MaxPool"{{.*}} -> tensor<1x4x4x4xi32>
  %0 = "stablehlo.reduce_window"(%x, %lowest) ({
  ^bb0(%a: !s, %b: !s):
    %c = "stablehlo.maximum"(%a, %b) : (!s, !s) -> !s
    "stablehlo.return"(%c) : (!s) -> ()
  }) {window_dimensions = array<i64: 1, 2, 2, 1>, window_strides = array<i64: 1, 2, 2, 1>} : (!image, !s) -> !half
  // CHECK-NEXT: "tf.AvgPool"(%arg0) {ksize = [1, 2, 2, 1]
  %sum = "stablehlo.reduce_window"(%x, %zero) ({
  ^bb0(%a: !s, %b: !s):
    %c = "stablehlo.add"(%a, %b) : (!s, !s) -> !s
    "stablehlo.return"(%c) : (!s) -> ()
  }) {window_dimensions = array<i64: 1, 2, 2, 1>, window_strides = array<i64: 1, 2, 2, 1>} : (!image, !s) -> !half
  %four = "stablehlo.constant"() {value = dense<4.0> : !half} : () -> !half
  %1 = "stablehlo.divide"(%sum, %four) : (!half, !half) -> !half
  // CHECK-NEXT: tf.Const
  // CHECK-NEXT: "tf.Cumsum"(%arg0, %{{.*}}) {reverse = true}
  %2 = "stablehlo.reduce_window"(%x, %zero) ({
  ^bb0(%a: !s, %b: !s):
    %c = "stablehlo.add"(%a, %b) : (!s, !s) -> !s
    "stablehlo.return"(%c) : (!s) -> ()
  }) {window_dimensions = array<i64: 1, 1, 1, 4>, padding = dense<[[0, 0], [0, 0], [0, 0], [0, 3]]> : tensor<4x2xi64>} : (!image, !s) -> !image
  // CHECK: "tf.MaxPoolGrad"(%arg0, %{{.*}}, %arg1)
  // EXACT: "tf.IfRegion"
  // EXACT: "tf.WhileRegion"
  // EXACT: "tf.TensorScatterAdd"
  // EXACT: "tf.MaxPoolGrad"
  %3 = "stablehlo.select_and_scatter"(%x, %slope, %zero) ({
  ^bb0(%a: !s, %b: !s):
    %c = "stablehlo.compare"(%a, %b) {comparison_direction = #stablehlo<comparison_direction GE>} : (!s, !s) -> tensor<i1>
    "stablehlo.return"(%c) : (tensor<i1>) -> ()
  }, {
  ^bb0(%a: !s, %b: !s):
    %c = "stablehlo.add"(%a, %b) : (!s, !s) -> !s
    "stablehlo.return"(%c) : (!s) -> ()
  }) {window_dimensions = array<i64: 1, 2, 2, 1>, window_strides = array<i64: 1, 2, 2, 1>} : (!image, !half, !s) -> !image
  return
}
