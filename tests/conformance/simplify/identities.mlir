// Programs for judge_hlo.py. After the colon on its first line, each names just the
// rules that fire. A sum of constants is a shape that XLA knows and the pass does not.

// fires: add-zero subtract-zero multiply-one or-zero xor-zero and-ones
func.func @main(%x: tensor<8xi32>) -> (tensor<8xi32>) {
  %z = stablehlo.constant dense<0> : tensor<8xi32>
  %o = stablehlo.constant dense<1> : tensor<8xi32>
  %m = stablehlo.constant dense<-1> : tensor<8xi32>
  %0 = stablehlo.add %z, %x : tensor<8xi32>
  %1 = stablehlo.subtract %0, %z : tensor<8xi32>
  %2 = stablehlo.multiply %1, %o : tensor<8xi32>
  %3 = stablehlo.or %2, %z : tensor<8xi32>
  %4 = stablehlo.xor %3, %z : tensor<8xi32>
  %5 = stablehlo.and %m, %4 : tensor<8xi32>
  return %5 : tensor<8xi32>
}

// fires: multiply-zero and-zero or-ones subtract-itself xor-itself
func.func @main(%x: tensor<8xui8>) -> (tensor<8xui8>, tensor<8xui8>, tensor<8xui8>, tensor<8xui8>, tensor<8xui8>) {
  %z = stablehlo.constant dense<0> : tensor<8xui8>
  %m = stablehlo.constant dense<255> : tensor<8xui8>
  %0 = stablehlo.multiply %x, %z : tensor<8xui8>
  %1 = stablehlo.and %z, %x : tensor<8xui8>
  %2 = stablehlo.or %x, %m : tensor<8xui8>
  %3 = stablehlo.subtract %x, %x : tensor<8xui8>
  %4 = stablehlo.xor %x, %x : tensor<8xui8>
  return %0, %1, %2, %3, %4 : tensor<8xui8>, tensor<8xui8>, tensor<8xui8>, tensor<8xui8>, tensor<8xui8>
}

// fires: add-zero subtract-zero multiply-one
func.func @main(%x: tensor<8xf32>) -> (tensor<8xf32>) {
  %n = stablehlo.constant dense<-0.0> : tensor<8xf32>
  %z = stablehlo.constant dense<0.0> : tensor<8xf32>
  %o = stablehlo.constant dense<1.0> : tensor<f32>
  %w = stablehlo.broadcast_in_dim %o, dims = [] : (tensor<f32>) -> tensor<8xf32>
  %0 = stablehlo.add %x, %n : tensor<8xf32>
  %1 = stablehlo.subtract %0, %z : tensor<8xf32>
  %2 = stablehlo.multiply %1, %w : tensor<8xf32>
  return %2 : tensor<8xf32>
}

// keeps what -0.0 and NaN forbid:
func.func @main(%x: tensor<8xf32>) -> (tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xi1>, tensor<8xi1>) {
  %n = stablehlo.constant dense<-0.0> : tensor<8xf32>
  %z = stablehlo.constant dense<0.0> : tensor<8xf32>
  %0 = stablehlo.add %x, %z : tensor<8xf32>
  %1 = stablehlo.subtract %x, %n : tensor<8xf32>
  %2 = stablehlo.multiply %x, %z : tensor<8xf32>
  %3 = stablehlo.subtract %x, %x : tensor<8xf32>
  %4 = stablehlo.compare EQ, %x, %x : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xi1>
  %5 = stablehlo.compare NE, %x, %x : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xi1>
  return %0, %1, %2, %3, %4, %5 : tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xi1>, tensor<8xi1>
}

// keeps a zero of dynamic shape:
func.func @main(%x: tensor<8xi32>) -> (tensor<?xi32>) {
  %d = stablehlo.convert %x : (tensor<8xi32>) -> tensor<?xi32>
  %0 = stablehlo.subtract %d, %d : tensor<?xi32>
  return %0 : tensor<?xi32>
}

// fires: convert-to-same complex-of-parts real-of-complex imag-of-complex
func.func @main(%x: tensor<4xf32>, %y: tensor<4xf32>, %z: tensor<4xcomplex<f32>>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xcomplex<f32>>, tensor<4xcomplex<f32>>) {
  %s = stablehlo.convert %x : (tensor<4xf32>) -> tensor<4xf32>
  %c = stablehlo.complex %s, %y : tensor<4xcomplex<f32>>
  %0 = stablehlo.real %c : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
  %1 = stablehlo.imag %c : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
  %r = stablehlo.real %z : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
  %i = stablehlo.imag %z : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
  %2 = stablehlo.complex %r, %i : tensor<4xcomplex<f32>>
  %3 = stablehlo.complex %i, %r : tensor<4xcomplex<f32>>
  return %0, %1, %2, %3 : tensor<4xf32>, tensor<4xf32>, tensor<4xcomplex<f32>>, tensor<4xcomplex<f32>>
}

// fires: always-true always-false
func.func @main(%x: tensor<8xi32>) -> (tensor<8xi1>, tensor<8xi1>, tensor<8xi1>, tensor<8xi1>, tensor<8xi1>, tensor<8xi1>) {
  %0 = stablehlo.compare EQ, %x, %x : (tensor<8xi32>, tensor<8xi32>) -> tensor<8xi1>
  %1 = stablehlo.compare NE, %x, %x : (tensor<8xi32>, tensor<8xi32>) -> tensor<8xi1>
  %2 = stablehlo.compare LT, %x, %x : (tensor<8xi32>, tensor<8xi32>) -> tensor<8xi1>
  %3 = stablehlo.compare LE, %x, %x : (tensor<8xi32>, tensor<8xi32>) -> tensor<8xi1>
  %4 = stablehlo.compare GT, %x, %x : (tensor<8xi32>, tensor<8xi32>) -> tensor<8xi1>
  %5 = stablehlo.compare GE, %x, %x : (tensor<8xi32>, tensor<8xi32>) -> tensor<8xi1>
  return %0, %1, %2, %3, %4, %5 : tensor<8xi1>, tensor<8xi1>, tensor<8xi1>, tensor<8xi1>, tensor<8xi1>, tensor<8xi1>
}

// fires: is-true
func.func @main(%p: tensor<8xi1>, %x: tensor<8xi32>) -> (tensor<8xi1>, tensor<8xi1>, tensor<8xi1>) {
  %f = stablehlo.constant dense<false> : tensor<8xi1>
  %t = stablehlo.constant dense<true> : tensor<8xi1>
  %z = stablehlo.constant dense<0> : tensor<8xi32>
  %0 = stablehlo.compare NE, %p, %f : (tensor<8xi1>, tensor<8xi1>) -> tensor<8xi1>
  %1 = stablehlo.compare EQ, %t, %0 : (tensor<8xi1>, tensor<8xi1>) -> tensor<8xi1>
  %2 = stablehlo.compare EQ, %p, %f : (tensor<8xi1>, tensor<8xi1>) -> tensor<8xi1>
  %3 = stablehlo.compare NE, %x, %z : (tensor<8xi32>, tensor<8xi32>) -> tensor<8xi1>
  return %1, %2, %3 : tensor<8xi1>, tensor<8xi1>, tensor<8xi1>
}

// fires: constant-last constant-less constant-at-most constant-greater constant-at-least
func.func @main(%x: tensor<8xf32>) -> (tensor<8xi1>, tensor<8xi1>, tensor<8xi1>, tensor<8xi1>, tensor<8xi1>, tensor<8xi1>, tensor<8xf32>, tensor<8xf32>) {
  %k = stablehlo.constant dense<0.0> : tensor<8xf32>
  %0 = stablehlo.compare EQ, %k, %x : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xi1>
  %1 = stablehlo.compare NE, %k, %x : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xi1>
  %2 = stablehlo.compare LT, %k, %x : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xi1>
  %3 = stablehlo.compare LE, %k, %x : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xi1>
  %4 = stablehlo.compare GT, %k, %x : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xi1>
  %5 = stablehlo.compare GE, %k, %x : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xi1>
  %6 = stablehlo.multiply %k, %x : tensor<8xf32>
  %7 = stablehlo.subtract %k, %x : tensor<8xf32>
  return %0, %1, %2, %3, %4, %5, %6, %7 : tensor<8xi1>, tensor<8xi1>, tensor<8xi1>, tensor<8xi1>, tensor<8xi1>, tensor<8xi1>, tensor<8xf32>, tensor<8xf32>
}

// fires: select-same select-true select-false select-not
func.func @main(%p: tensor<8xi1>, %x: tensor<8xf32>, %y: tensor<8xf32>) -> (tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>) {
  %t = stablehlo.constant dense<true> : tensor<i1>
  %f = stablehlo.constant dense<false> : tensor<8xi1>
  %n = stablehlo.not %p : tensor<8xi1>
  %0 = stablehlo.select %p, %x, %x : tensor<8xi1>, tensor<8xf32>
  %1 = stablehlo.select %t, %x, %y : tensor<i1>, tensor<8xf32>
  %2 = stablehlo.select %f, %x, %y : tensor<8xi1>, tensor<8xf32>
  %3 = stablehlo.select %n, %x, %y : tensor<8xi1>, tensor<8xf32>
  return %0, %1, %2, %3 : tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>
}

// fires: select-constants select-broadcast-not
func.func @main(%p: tensor<i1>, %x: tensor<8xf32>, %y: tensor<8xf32>) -> (tensor<2xf32>, tensor<8xf32>) {
  %m = stablehlo.constant dense<[true, false]> : tensor<2xi1>
  %a = stablehlo.constant dense<[1.5, 2.5]> : tensor<2xf32>
  %b = stablehlo.constant dense<7.0> : tensor<2xf32>
  %0 = stablehlo.select %m, %a, %b : tensor<2xi1>, tensor<2xf32>
  %n = stablehlo.not %p : tensor<i1>
  %w = stablehlo.broadcast_in_dim %n, dims = [] : (tensor<i1>) -> tensor<8xi1>
  %1 = stablehlo.select %w, %x, %y : tensor<8xi1>, tensor<8xf32>
  return %0, %1 : tensor<2xf32>, tensor<8xf32>
}

// fires: element-of-tuple tuple-of-elements
func.func @main(%x: tensor<2xi32>, %y: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %t = stablehlo.tuple %x, %y : tuple<tensor<2xi32>, tensor<2xi32>>
  %u = call @opaque(%t) : (tuple<tensor<2xi32>, tensor<2xi32>>) -> tuple<tensor<2xi32>, tensor<2xi32>>
  %e0 = stablehlo.get_tuple_element %u[0] : (tuple<tensor<2xi32>, tensor<2xi32>>) -> tensor<2xi32>
  %e1 = stablehlo.get_tuple_element %u[1] : (tuple<tensor<2xi32>, tensor<2xi32>>) -> tensor<2xi32>
  %same = stablehlo.tuple %e0, %e1 : tuple<tensor<2xi32>, tensor<2xi32>>
  %swapped = stablehlo.tuple %e1, %e0 : tuple<tensor<2xi32>, tensor<2xi32>>
  %0 = stablehlo.get_tuple_element %same[1] : (tuple<tensor<2xi32>, tensor<2xi32>>) -> tensor<2xi32>
  %1 = stablehlo.get_tuple_element %swapped[1] : (tuple<tensor<2xi32>, tensor<2xi32>>) -> tensor<2xi32>
  return %0, %1 : tensor<2xi32>, tensor<2xi32>
}
func.func private @opaque(%t: tuple<tensor<2xi32>, tensor<2xi32>>) -> tuple<tensor<2xi32>, tensor<2xi32>> {
  return %t : tuple<tensor<2xi32>, tensor<2xi32>>
}

// fires: transpose-twice transpose-nothing
func.func @main(%x: tensor<2x3x4xf32>) -> (tensor<4x3x2xf32>, tensor<2x3x4xf32>) {
  %a = stablehlo.transpose %x, dims = [2, 0, 1] : (tensor<2x3x4xf32>) -> tensor<4x2x3xf32>
  %0 = stablehlo.transpose %a, dims = [0, 2, 1] : (tensor<4x2x3xf32>) -> tensor<4x3x2xf32>
  %1 = stablehlo.transpose %a, dims = [1, 2, 0] : (tensor<4x2x3xf32>) -> tensor<2x3x4xf32>
  return %0, %1 : tensor<4x3x2xf32>, tensor<2x3x4xf32>
}

// fires: transpose-ones
func.func @main(%x: tensor<3x1x3xf32>) -> (tensor<1x3x3xf32>, tensor<3x1x3xf32>) {
  %0 = stablehlo.transpose %x, dims = [1, 0, 2] : (tensor<3x1x3xf32>) -> tensor<1x3x3xf32>
  %1 = stablehlo.transpose %x, dims = [2, 1, 0] : (tensor<3x1x3xf32>) -> tensor<3x1x3xf32>
  return %0, %1 : tensor<1x3x3xf32>, tensor<3x1x3xf32>
}

// fires: transpose-twice
func.func @main(%x: tensor<2x3x4xf32>) -> (tensor<?x3x?xf32>) {
  %d = stablehlo.convert %x : (tensor<2x3x4xf32>) -> tensor<?x3x?xf32>
  %a = stablehlo.transpose %d, dims = [2, 0, 1] : (tensor<?x3x?xf32>) -> tensor<?x?x3xf32>
  %0 = stablehlo.transpose %a, dims = [0, 2, 1] : (tensor<?x?x3xf32>) -> tensor<?x3x?xf32>
  return %0 : tensor<?x3x?xf32>
}

// fires: broadcast-nothing broadcast-is-reshape broadcast-is-transpose
func.func @main(%x: tensor<2x3x4xi32>, %y: tensor<3x3xi32>) -> (tensor<2x3x4xi32>, tensor<2x1x3x4xi32>, tensor<3x4x2xi32>, tensor<3x3xi32>) {
  %0 = stablehlo.broadcast_in_dim %x, dims = [0, 1, 2] : (tensor<2x3x4xi32>) -> tensor<2x3x4xi32>
  %1 = stablehlo.broadcast_in_dim %x, dims = [0, 2, 3] : (tensor<2x3x4xi32>) -> tensor<2x1x3x4xi32>
  %2 = stablehlo.broadcast_in_dim %x, dims = [2, 0, 1] : (tensor<2x3x4xi32>) -> tensor<3x4x2xi32>
  %3 = stablehlo.broadcast_in_dim %y, dims = [1, 0] : (tensor<3x3xi32>) -> tensor<3x3xi32>
  return %0, %1, %2, %3 : tensor<2x3x4xi32>, tensor<2x1x3x4xi32>, tensor<3x4x2xi32>, tensor<3x3xi32>
}

// fires: broadcast-twice
func.func @main(%x: tensor<2x1xi32>) -> (tensor<4x2x5x3xi32>) {
  %a = stablehlo.broadcast_in_dim %x, dims = [2, 0] : (tensor<2x1xi32>) -> tensor<3x4x2xi32>
  %0 = stablehlo.broadcast_in_dim %a, dims = [3, 0, 1] : (tensor<3x4x2xi32>) -> tensor<4x2x5x3xi32>
  return %0 : tensor<4x2x5x3xi32>
}

// fires: reshape-twice reshape-nothing
func.func @main(%x: tensor<2x6xf32>) -> (tensor<3x4xf32>, tensor<2x6xf32>) {
  %a = stablehlo.reshape %x : (tensor<2x6xf32>) -> tensor<12xf32>
  %0 = stablehlo.reshape %a : (tensor<12xf32>) -> tensor<3x4xf32>
  %1 = stablehlo.reshape %a : (tensor<12xf32>) -> tensor<2x6xf32>
  return %0, %1 : tensor<3x4xf32>, tensor<2x6xf32>
}

// fires: reverse-ones reverse-splat
func.func @main(%x: tensor<1x4xi32>) -> (tensor<1x4xi32>, tensor<1x4xi32>, tensor<1x4xi32>, tensor<1x4xi32>) {
  %k = stablehlo.constant dense<7> : tensor<1x4xi32>
  %0 = stablehlo.reverse %x, dims = [] : tensor<1x4xi32>
  %1 = stablehlo.reverse %x, dims = [0] : tensor<1x4xi32>
  %2 = stablehlo.reverse %x, dims = [0, 1] : tensor<1x4xi32>
  %3 = stablehlo.reverse %k, dims = [1] : tensor<1x4xi32>
  return %0, %1, %2, %3 : tensor<1x4xi32>, tensor<1x4xi32>, tensor<1x4xi32>, tensor<1x4xi32>
}

// fires: iota-of-one iota-of-rows known-size
func.func @main(%x: tensor<2x5xf32>) -> (tensor<1x4xf32>, tensor<2x3x4xi8>, tensor<i32>, tensor<i32>) {
  %0 = stablehlo.iota dim = 0 : tensor<1x4xf32>
  %1 = stablehlo.iota dim = 1 : tensor<2x3x4xi8>
  %d = stablehlo.convert %x : (tensor<2x5xf32>) -> tensor<?x5xf32>
  %2 = stablehlo.get_dimension_size %d, dim = 1 : (tensor<?x5xf32>) -> tensor<i32>
  %3 = stablehlo.get_dimension_size %d, dim = 0 : (tensor<?x5xf32>) -> tensor<i32>
  return %0, %1, %2, %3 : tensor<1x4xf32>, tensor<2x3x4xi8>, tensor<i32>, tensor<i32>
}

// fires: concatenate-one concatenate-empty concatenate-twice
func.func @main(%x: tensor<2x2xi32>, %y: tensor<2x2xi32>, %e: tensor<0x2xi32>) -> (tensor<8x2xi32>, tensor<2x2xi32>, tensor<4x4xi32>) {
  %a = stablehlo.concatenate %x, %e, %y, dim = 0 : (tensor<2x2xi32>, tensor<0x2xi32>, tensor<2x2xi32>) -> tensor<4x2xi32>
  %0 = stablehlo.concatenate %y, %a, %x, dim = 0 : (tensor<2x2xi32>, tensor<4x2xi32>, tensor<2x2xi32>) -> tensor<8x2xi32>
  %1 = stablehlo.concatenate %e, %x, dim = 0 : (tensor<0x2xi32>, tensor<2x2xi32>) -> tensor<2x2xi32>
  %b = stablehlo.concatenate %x, %y, dim = 1 : (tensor<2x2xi32>, tensor<2x2xi32>) -> tensor<2x4xi32>
  %c = stablehlo.concatenate %y, %x, dim = 1 : (tensor<2x2xi32>, tensor<2x2xi32>) -> tensor<2x4xi32>
  %2 = stablehlo.concatenate %b, %c, dim = 0 : (tensor<2x4xi32>, tensor<2x4xi32>) -> tensor<4x4xi32>
  return %0, %1, %2 : tensor<8x2xi32>, tensor<2x2xi32>, tensor<4x4xi32>
}

// fires: slice-all pad-nothing pad-empty
func.func @main(%x: tensor<4xi32>, %e: tensor<0xi32>, %v: tensor<i32>) -> (tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<3xi32>) {
  %0 = stablehlo.slice %x [0:4] : (tensor<4xi32>) -> tensor<4xi32>
  %1 = stablehlo.pad %x, %v, low = [0], high = [0], interior = [0] : (tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
  %2 = stablehlo.pad %x, %v, low = [1], high = [-1], interior = [0] : (tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
  %3 = stablehlo.pad %e, %v, low = [1], high = [2], interior = [5] : (tensor<0xi32>, tensor<i32>) -> tensor<3xi32>
  return %0, %1, %2, %3 : tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<3xi32>
}

// fires: update-nothing update-all
func.func @main(%x: tensor<4xi32>, %y: tensor<4xi32>, %z: tensor<2xi32>, %e: tensor<0xi32>, %i: tensor<i32>) -> (tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) {
  %0 = stablehlo.dynamic_update_slice %x, %e, %i : (tensor<4xi32>, tensor<0xi32>, tensor<i32>) -> tensor<4xi32>
  %1 = stablehlo.dynamic_update_slice %x, %y, %i : (tensor<4xi32>, tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
  %2 = stablehlo.dynamic_update_slice %x, %z, %i : (tensor<4xi32>, tensor<2xi32>, tensor<i32>) -> tensor<4xi32>
  return %0, %1, %2 : tensor<4xi32>, tensor<4xi32>, tensor<4xi32>
}

// fires: gather-is-slice reshape-nothing
func.func @main(%x: tensor<4x5x6xi32>) -> (tensor<3x2xi32>, tensor<4x2x6xi32>, tensor<2x5x6xi32>) {
  %i = stablehlo.constant dense<[9, -2]> : tensor<2xi32>
  %j = stablehlo.constant dense<2> : tensor<ui8>
  %0 = "stablehlo.gather"(%x, %i) {dimension_numbers = #stablehlo.gather<offset_dims = [0, 1], collapsed_slice_dims = [0], start_index_map = [2, 0]>, slice_sizes = array<i64: 1, 3, 2>} : (tensor<4x5x6xi32>, tensor<2xi32>) -> tensor<3x2xi32>
  %1 = "stablehlo.gather"(%x, %j) {dimension_numbers = #stablehlo.gather<offset_dims = [0, 1, 2], start_index_map = [1]>, slice_sizes = array<i64: 4, 2, 6>} : (tensor<4x5x6xi32>, tensor<ui8>) -> tensor<4x2x6xi32>
  %2 = "stablehlo.gather"(%x, %i) {dimension_numbers = #stablehlo.gather<offset_dims = [1, 2], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 5, 6>} : (tensor<4x5x6xi32>, tensor<2xi32>) -> tensor<2x5x6xi32>
  return %0, %1, %2 : tensor<3x2xi32>, tensor<4x2x6xi32>, tensor<2x5x6xi32>
}

// fires: empty-result
func.func @main(%e: tensor<0x3xf32>, %x: tensor<4xi32>) -> (tensor<0x3xf32>, tensor<0xi32>) {
  %0 = stablehlo.add %e, %e : tensor<0x3xf32>
  %1 = stablehlo.slice %x [2:2] : (tensor<4xi32>) -> tensor<0xi32>
  return %0, %1 : tensor<0x3xf32>, tensor<0xi32>
}

// fires: static-broadcast constant-broadcast static-reshape static-iota
func.func @main(%x: tensor<6xi32>) -> (tensor<2x6xi32>, tensor<?x6xi32>, tensor<2x3xi32>, tensor<5xi32>) {
  %s1 = stablehlo.constant dense<[1, 5]> : tensor<2xi32>
  %s2 = stablehlo.constant dense<1> : tensor<2xi32>
  %s = stablehlo.add %s1, %s2 : tensor<2xi32>
  %t1 = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
  %t2 = stablehlo.constant dense<1> : tensor<2xi32>
  %t = stablehlo.add %t1, %t2 : tensor<2xi32>
  %n1 = stablehlo.constant dense<[4]> : tensor<1xi32>
  %n2 = stablehlo.constant dense<1> : tensor<1xi32>
  %n = stablehlo.add %n1, %n2 : tensor<1xi32>
  %k = stablehlo.constant dense<[3, 6]> : tensor<2xi32>
  %0 = stablehlo.dynamic_broadcast_in_dim %x, %s, dims = [1] : (tensor<6xi32>, tensor<2xi32>) -> tensor<2x6xi32>
  %1 = stablehlo.dynamic_broadcast_in_dim %x, %k, dims = [1] : (tensor<6xi32>, tensor<2xi32>) -> tensor<?x6xi32>
  %2 = stablehlo.dynamic_reshape %x, %t : (tensor<6xi32>, tensor<2xi32>) -> tensor<2x3xi32>
  %3 = stablehlo.dynamic_iota %n, dim = 0 : (tensor<1xi32>) -> tensor<5xi32>
  return %0, %1, %2, %3 : tensor<2x6xi32>, tensor<?x6xi32>, tensor<2x3xi32>, tensor<5xi32>
}

// fires: static-gather static-pad static-bounds static-start
func.func @main(%x: tensor<6xi32>, %v: tensor<i32>, %i: tensor<2x1xi32>) -> (tensor<2x2xi32>, tensor<22xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) {
  %a = stablehlo.constant dense<1> : tensor<1xi32>
  %b = stablehlo.constant dense<5> : tensor<1xi32>
  %c = stablehlo.constant dense<2> : tensor<1xi32>
  %far = stablehlo.constant dense<9> : tensor<i32>
  %below = stablehlo.constant dense<-3> : tensor<i32>
  %0 = "stablehlo.dynamic_gather"(%x, %i, %c) {dimension_numbers = #stablehlo.gather<offset_dims = [1], start_index_map = [0], index_vector_dim = 1>} : (tensor<6xi32>, tensor<2x1xi32>, tensor<1xi32>) -> tensor<2x2xi32>
  %1 = stablehlo.dynamic_pad %x, %v, %a, %b, %c : (tensor<6xi32>, tensor<i32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<22xi32>
  %2 = stablehlo.real_dynamic_slice %x, %a, %b, %c : (tensor<6xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %3 = stablehlo.dynamic_slice %x, %far, sizes = [2] : (tensor<6xi32>, tensor<i32>) -> tensor<2xi32>
  %4 = stablehlo.dynamic_slice %x, %below, sizes = [2] : (tensor<6xi32>, tensor<i32>) -> tensor<2xi32>
  %5 = stablehlo.dynamic_slice %x, %v, sizes = [2] : (tensor<6xi32>, tensor<i32>) -> tensor<2xi32>
  return %0, %1, %2, %3, %4, %5 : tensor<2x2xi32>, tensor<22xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>
}

// fires: dynamic-broadcast-twice dynamic-broadcast-nothing
func.func @main(%x: tensor<3xi32>) -> (tensor<?x?x?xi32>, tensor<?xi32>) {
  %s1 = stablehlo.constant dense<[2, 1]> : tensor<2xi32>
  %s2 = stablehlo.constant dense<1> : tensor<2xi32>
  %s = stablehlo.add %s1, %s2 : tensor<2xi32>
  %t1 = stablehlo.constant dense<[1, 3, 2]> : tensor<3xi32>
  %t2 = stablehlo.constant dense<1> : tensor<3xi32>
  %t = stablehlo.add %t1, %t2 : tensor<3xi32>
  %n1 = stablehlo.constant dense<[2]> : tensor<1xi32>
  %n2 = stablehlo.constant dense<1> : tensor<1xi32>
  %n = stablehlo.add %n1, %n2 : tensor<1xi32>
  %a = stablehlo.dynamic_broadcast_in_dim %x, %s, dims = [0] : (tensor<3xi32>, tensor<2xi32>) -> tensor<?x?xi32>
  %0 = stablehlo.dynamic_broadcast_in_dim %a, %t, dims = [2, 0] : (tensor<?x?xi32>, tensor<3xi32>) -> tensor<?x?x?xi32>
  %1 = stablehlo.dynamic_broadcast_in_dim %x, %n, dims = [0] {known_nonexpanding_dimensions = array<i64: 0>} : (tensor<3xi32>, tensor<1xi32>) -> tensor<?xi32>
  return %0, %1 : tensor<?x?x?xi32>, tensor<?xi32>
}

// fires: dynamic-reshape-twice dynamic-reshape-again dynamic-broadcast-of-reshape
func.func @main(%x: tensor<6xi32>) -> (tensor<?x?xi32>, tensor<?x?xi32>, tensor<?x?xi32>, tensor<?x?xi32>) {
  %s1 = stablehlo.constant dense<[2, 1]> : tensor<2xi32>
  %s2 = stablehlo.constant dense<1> : tensor<2xi32>
  %s = stablehlo.add %s1, %s2 : tensor<2xi32>
  %t1 = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
  %t2 = stablehlo.constant dense<1> : tensor<2xi32>
  %t = stablehlo.add %t1, %t2 : tensor<2xi32>
  %a = stablehlo.dynamic_reshape %x, %s : (tensor<6xi32>, tensor<2xi32>) -> tensor<?x?xi32>
  %0 = stablehlo.dynamic_reshape %a, %t : (tensor<?x?xi32>, tensor<2xi32>) -> tensor<?x?xi32>
  %n = stablehlo.negate %a : tensor<?x?xi32>
  %1 = stablehlo.dynamic_reshape %n, %s : (tensor<?x?xi32>, tensor<2xi32>) -> tensor<?x?xi32>
  %2 = stablehlo.dynamic_reshape %n, %t : (tensor<?x?xi32>, tensor<2xi32>) -> tensor<?x?xi32>
  %3 = stablehlo.dynamic_broadcast_in_dim %a, %s, dims = [0, 1] : (tensor<?x?xi32>, tensor<2xi32>) -> tensor<?x?xi32>
  return %0, %1, %2, %3 : tensor<?x?xi32>, tensor<?x?xi32>, tensor<?x?xi32>, tensor<?x?xi32>
}

// fires: dynamic-iota-of-rows
func.func @main() -> (tensor<?x?xf32>) {
  %s1 = stablehlo.constant dense<[2, 1]> : tensor<2xi32>
  %s2 = stablehlo.constant dense<1> : tensor<2xi32>
  %s = stablehlo.add %s1, %s2 : tensor<2xi32>
  %0 = stablehlo.dynamic_iota %s, dim = 1 : (tensor<2xi32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// fires: reduce-nothing reduce-empty reduce-to-outer-value
func.func @main(%x: tensor<4xi32>, %e: tensor<0x3xi32>, %v: tensor<i32>) -> (tensor<4xi32>, tensor<3xi32>, tensor<i32>, tensor<i32>) {
  %z = stablehlo.constant dense<0> : tensor<i32>
  %k = stablehlo.constant dense<5> : tensor<i32>
  %0 = stablehlo.reduce(%x init: %z) applies stablehlo.add across dimensions = [] : (tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
  %1 = stablehlo.reduce(%e init: %v) applies stablehlo.add across dimensions = [0] : (tensor<0x3xi32>, tensor<i32>) -> tensor<3xi32>
  %2 = "stablehlo.reduce"(%x, %z) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    stablehlo.return %k : tensor<i32>
  }) {dimensions = array<i64: 0>} : (tensor<4xi32>, tensor<i32>) -> tensor<i32>
  %3 = stablehlo.reduce(%x init: %z) applies stablehlo.add across dimensions = [0] : (tensor<4xi32>, tensor<i32>) -> tensor<i32>
  return %0, %1, %2, %3 : tensor<4xi32>, tensor<3xi32>, tensor<i32>, tensor<i32>
}

// fires: sort-idle sort-from-end
func.func @main(%p: tensor<2x8xi1>, %x: tensor<2x8xi32>, %y: tensor<2x8xi32>) -> (tensor<2x8xi32>) {
  %0:3 = "stablehlo.sort"(%p, %x, %y) ({
  ^bb0(%a: tensor<i1>, %b: tensor<i1>, %c: tensor<i32>, %d: tensor<i32>, %e: tensor<i32>, %f: tensor<i32>):
    %less = stablehlo.compare LT, %a, %b : (tensor<i1>, tensor<i1>) -> tensor<i1>
    stablehlo.return %less : tensor<i1>
  }) {dimension = -1 : i64, is_stable = true} : (tensor<2x8xi1>, tensor<2x8xi32>, tensor<2x8xi32>) -> (tensor<2x8xi1>, tensor<2x8xi32>, tensor<2x8xi32>)
  return %0#2 : tensor<2x8xi32>
}

// fires: while-invariant
func.func @main(%x: tensor<i32>, %y: tensor<i32>) -> (tensor<i32>, tensor<i32>) {
  %z = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %n = stablehlo.constant dense<3> : tensor<i32>
  %0:4 = stablehlo.while(%i = %z, %step = %x, %sum = %y, %end = %n) : tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>
  cond {
    %go = stablehlo.compare LT, %i, %end : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %more = stablehlo.add %sum, %step : tensor<i32>
    stablehlo.return %next, %step, %more, %n : tensor<i32>, tensor<i32>, tensor<i32>, tensor<i32>
  }
  return %0#1, %0#2 : tensor<i32>, tensor<i32>
}

// fires: slices-of-parts
func.func @main(%x: tensor<2x2xi32>, %y: tensor<2x3xi32>, %z: tensor<2x4xi32>) -> (tensor<1x2xi32>, tensor<2x3xi32>, tensor<2x7xi32>) {
  %all = stablehlo.concatenate %x, %y, %z, dim = 1 : (tensor<2x2xi32>, tensor<2x3xi32>, tensor<2x4xi32>) -> tensor<2x9xi32>
  %0 = stablehlo.slice %all [1:2, 2:5:2] : (tensor<2x9xi32>) -> tensor<1x2xi32>
  %1 = stablehlo.slice %all [0:2, 4:7] : (tensor<2x9xi32>) -> tensor<2x3xi32>
  %2 = stablehlo.slice %all [0:2, 1:8] : (tensor<2x9xi32>) -> tensor<2x7xi32>
  return %0, %1, %2 : tensor<1x2xi32>, tensor<2x3xi32>, tensor<2x7xi32>
}

// fires: static-extent
func.func @main(%x: tensor<4x6xi32>, %any: tensor<2xi32>) -> tensor<2x3xi32> {
  %one = stablehlo.constant dense<1> : tensor<2xi32>
  %extent = stablehlo.constant dense<[2, 3]> : tensor<2xi32>
  %start = stablehlo.and %any, %one : tensor<2xi32>
  %limit = stablehlo.add %start, %extent : tensor<2xi32>
  %0 = stablehlo.real_dynamic_slice %x, %start, %limit, %one : (tensor<4x6xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}

// fires: reduce-idle
func.func @main(%x: tensor<8xi32>, %y: tensor<8xi32>, %z: tensor<8xi32>) -> tensor<i32> {
  %least = stablehlo.constant dense<-2147483648> : tensor<i32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %0:3 = "stablehlo.reduce"(%x, %y, %z, %least, %zero, %zero) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>, %c: tensor<i32>, %d: tensor<i32>, %e: tensor<i32>, %f: tensor<i32>):
    %wins = stablehlo.compare GE, %a, %d : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %most = stablehlo.maximum %a, %d : tensor<i32>
    %sum = stablehlo.add %b, %e : tensor<i32>
    %beside = stablehlo.select %wins, %c, %f : tensor<i1>, tensor<i32>
    stablehlo.return %most, %sum, %beside : tensor<i32>, tensor<i32>, tensor<i32>
  }) {dimensions = array<i64: 0>} : (tensor<8xi32>, tensor<8xi32>, tensor<8xi32>, tensor<i32>, tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>, tensor<i32>)
  return %0#2 : tensor<i32>
}
