// Shape ops, contractions and reductions, in new and old attribute spellings.
// RUN: dagmatch-opt --legalize-hlo-to-tf='full=true exact=false' %s | FileCheck %s

!m = tensor<2x3xf32>
!s = tensor<f32>

// CHECK-LABEL: @move(
func.func @move(%x: !m, %fill: !s, %i: tensor<5xi32>) {
  // CHECK: %[[P:.*]] = "tf.Const"() {value = dense<[1, 0]>
  // CHECK-NEXT: "tf.Transpose"(%arg0, %[[P]])
  %0 = "stablehlo.transpose"(%x) <{permutation = array<i64: 1, 0>}> : (!m) -> tensor<3x2xf32>
  // CHECK-NEXT: "tf.Transpose"(%arg0, %[[P]])
  %1 = "mhlo.transpose"(%x) {permutation = dense<[1, 0]> : tensor<2xi64>} : (!m) -> tensor<3x2xf32>
  // CHECK: "tf.ReverseV2"(%arg0,
  %2 = "stablehlo.reverse"(%x) {dimensions = array<i64: 1>} : (!m) -> !m
  // CHECK: "tf.Reshape"(%arg0, {{.*}} -> tensor<6xf32>
  %3 = "stablehlo.reshape"(%x) : (!m) -> tensor<6xf32>
  // CHECK: "tf.ConcatV2"(%arg0, %arg0, {{.*}} -> tensor<4x3xf32>
  %4 = "stablehlo.concatenate"(%x, %x) {dimension = 0 : i64} : (!m, !m) -> tensor<4x3xf32>
  // CHECK: %[[P:.*]] = "tf.Const"() {value = dense<{{\[\[}}1, 2], [0, 3]]>
  // CHECK-NEXT: "tf.PadV2"(%arg0, %[[P]], %arg1)
  %5 = "stablehlo.pad"(%x, %fill) {edge_padding_low = array<i64: 1, 0>, edge_padding_high = array<i64: 2, 3>, interior_padding = array<i64: 0, 0>} : (!m, !s) -> tensor<5x6xf32>
  // CHECK: "tf.StridedSlice"(%arg0, {{.*}} -> tensor<1x2xf32>
  %6 = "stablehlo.slice"(%x) {start_indices = array<i64: 1, 0>, limit_indices = array<i64: 2, 3>, strides = array<i64: 1, 2>} : (!m) -> tensor<1x2xf32>
  // CHECK: %[[BELOW:.*]] = "tf.Minimum"(%arg2,
  // CHECK: %[[WITHIN:.*]] = "tf.Maximum"(%[[BELOW]],
  // CHECK: "tf.GatherV2"(%arg0, %[[WITHIN]], {{.*}} {batch_dims = 0 : i64}
  %7 = "stablehlo.torch_index_select"(%x, %i) {dim = 1 : i64, batch_dims = 0 : i64} : (!m, tensor<5xi32>) -> tensor<2x5xf32>
  // CHECK: "tf.Range"{{.*}} -> tensor<3xi64>
  // CHECK: "tf.BroadcastTo"{{.*}} -> tensor<2x3xf32>
  %8 = "stablehlo.iota"() {iota_dimension = 1 : i64} : () -> !m
  return
}

// CHECK-LABEL: @contract(
func.func @contract(%x: !m, %y: tensor<3x?xf32>, %b: tensor<5x2x3xf32>) {
  // CHECK-NEXT: "tf.MatMul"(%arg0, %arg1) {transpose_a = false, transpose_b = false}
  %0 = "stablehlo.dot"(%x, %y) : (!m, tensor<3x?xf32>) -> tensor<2x?xf32>
  // CHECK-NEXT: "tf.BatchMatMulV3"(%arg2, %arg2) {adj_x = false, adj_y = true}
  %1 = "stablehlo.dot_general"(%b, %b) {dot_dimension_numbers = #stablehlo.dot<
      lhs_batching_dimensions = [0],
      rhs_batching_dimensions=[ 0 ],
      rhs_contracting_dimensions = [2], lhs_contracting_dimensions = [2]
    >} : (tensor<5x2x3xf32>, tensor<5x2x3xf32>) -> tensor<5x2x2xf32>
  // CHECK-NEXT: "tf.Einsum"(%arg2, %arg1) {equation = "abc,cd->abd"}
  %2 = "mhlo.dot_general"(%b, %y) {dot_dimension_numbers = #mhlo.dot<lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [0]>} : (tensor<5x2x3xf32>, tensor<3x?xf32>) -> tensor<5x2x?xf32>
  return
}

// CHECK-LABEL: @reduce(
func.func @reduce(%x: !m, %init: !s) {
  // An initial value that changes nothing is dropped.
  // CHECK-NEXT: %[[AXES:.*]] = "tf.Const"() {value = dense<1> : tensor<1xi64>}
  // CHECK-NEXT: "tf.Max"(%arg0, %[[AXES]])
  %lowest = "stablehlo.constant"() {value = dense<0xFF800000> : !s} : () -> !s
  %0 = "stablehlo.reduce"(%x, %lowest) ({
  ^bb0(%a: !s, %b: !s):
    %c = "stablehlo.maximum"(%b, %a) : (!s, !s) -> !s
    "stablehlo.return"(%c) : (!s) -> ()
  }) {dimensions = array<i64: 1>} : (!m, !s) -> tensor<2xf32>
  // CHECK-NEXT: tf.Const
  // CHECK-NEXT: %[[SUM:.*]] = "tf.Sum"(%arg0,
  // CHECK-NEXT: %[[TOTAL:.*]] = "tf.AddV2"(%[[SUM]], %arg1)
  // CHECK: %[[ZEROS:.*]] = "tf.All"
  // CHECK-NEXT: "tf.SelectV2"(%[[ZEROS]], %arg1, %[[TOTAL]])
  %1 = "stablehlo.reduce"(%x, %init) ({
  ^bb0(%a: !s, %b: !s):
    %c = "stablehlo.add"(%a, %b) : (!s, !s) -> !s
    "stablehlo.return"(%c) : (!s) -> ()
  }) {dimensions = array<i64: 0, 1>} : (!m, !s) -> !s
  return
}
