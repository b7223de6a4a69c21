// For the rules on casts that fire on none of the lit tests as they stand.
func.func @casts(%t: tensor<4xf32>, %i: index, %v: f32) -> (tensor<4xf32>, index, tensor<2xf32>, tensor<?xf32>) {
  %same = tensor.cast %t : tensor<4xf32> to tensor<4xf32>
  %any = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %size = tensor.dim %any, %i : tensor<?xf32>
  %part = tensor.extract_slice %any[1] [2] [1] : tensor<?xf32> to tensor<2xf32>
  %written = tensor.insert %v into %any[%i] : tensor<?xf32>
  return %same, %size, %part, %written : tensor<4xf32>, index, tensor<2xf32>, tensor<?xf32>
}
