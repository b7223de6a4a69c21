func.func @moves(%x: tensor<2x3xf32>) -> tensor<6xf32> {
  %0 = "stablehlo.transpose"(%x) {permutation = array<i64: 1, 0>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %1 = "stablehlo.transpose"(%0) {permutation = array<i64: 1, 0>} : (tensor<3x2xf32>) -> tensor<2x3xf32>
  %2 = "stablehlo.reshape"(%1) : (tensor<2x3xf32>) -> tensor<6xf32>
  return %2 : tensor<6xf32>
}

func.func @corners(%x: tensor<4xf16>, %y: tensor<4xf16>) -> tensor<4xf16> {
  %one = "stablehlo.constant"() {value = dense<1.0> : tensor<4xf16>} : () -> tensor<4xf16>
  %0 = "stablehlo.multiply"(%x, %one) : (tensor<4xf16>, tensor<4xf16>) -> tensor<4xf16>
  %1 = "stablehlo.maximum"(%0, %y) : (tensor<4xf16>, tensor<4xf16>) -> tensor<4xf16>
  return %1 : tensor<4xf16>
}

func.func @by_zero(%x: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi8> {
  %0 = "stablehlo.divide"(%x, %y) : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
  return %0 : tensor<4xi8>
}
