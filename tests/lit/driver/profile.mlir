// RUN: dagmatch-opt %s --fold-casts=profile=true 2>&1 | FileCheck %s

// CHECK: fold-casts
// CHECK-NEXT: ns attempts hits rule
// CHECK: {{[0-9]+}} 2 2 no-op-cast
func.func @twice(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = tensor.cast %x : tensor<4xf32> to tensor<4xf32>
  %1 = tensor.cast %0 : tensor<4xf32> to tensor<4xf32>
  return %1 : tensor<4xf32>
}
