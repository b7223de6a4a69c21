// JAX 0.10.2 prints a large i1 constant with a byte for each element. This one
// is np.tril(np.ones((12, 12), bool)).
// RUN: dagmatch-opt --legalize-hlo-to-tf=full=true %s | FileCheck %s
// CHECK: "tf.Const"() {value = dense<{{\[}}[true{{(, false)+}}], [true, true{{(, false)+}}],
// CHECK-SAME: [{{(true, )+}}false], [{{(true, )+}}true]]>

// RUN: %{python} %S/Inputs/booleans.py list | dagmatch-opt -o %t
// RUN: %{python} %S/Inputs/booleans.py | dagmatch-opt | diff %t -
// RUN: dagmatch-opt %t | diff %t -

// RUN: sed 's/"0x01/"0x02/' %s | not dagmatch-opt 2>&1 | FileCheck %s --check-prefix=NEITHER
// NEITHER: error: elements hex data size is invalid
"func.func"() <{function_type = (tensor<12x12xf32>, tensor<12x12xf32>) -> tensor<12x12xf32>, sym_name = "main"}> ({
^bb0(%x: tensor<12x12xf32>, %y: tensor<12x12xf32>):
  %mask = "stablehlo.constant"() <{value = dense<"0x010000000000000000000000010100000000000000000000010101000000000000000000010101010000000000000000010101010100000000000000010101010101000000000000010101010101010000000000010101010101010100000000010101010101010101000000010101010101010101010000010101010101010101010100010101010101010101010101"> : tensor<12x12xi1>}> : () -> tensor<12x12xi1>
  %r = "stablehlo.select"(%mask, %x, %y) : (tensor<12x12xi1>, tensor<12x12xf32>, tensor<12x12xf32>) -> tensor<12x12xf32>
  "func.return"(%r) : (tensor<12x12xf32>) -> ()
}) : () -> ()
