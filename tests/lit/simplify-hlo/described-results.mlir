// No result is dropped while an attribute may have an entry for it.
// RUN: sed 's/ATTRIBUTE/sdy.sharding = #sdy.sharding_per_value<[<@m, []>, <@m, []>]>/' %s | dagmatch-opt --simplify-hlo | FileCheck %s
// RUN: sed 's/ATTRIBUTE/mhlo.sharding = "{{replicated}, {replicated}}"/' %s | dagmatch-opt --simplify-hlo | FileCheck %s
// RUN: sed 's/ATTRIBUTE/my.layouts = [0, 1]/' %s | dagmatch-opt --simplify-hlo | FileCheck %s
// RUN: sed 's/ATTRIBUTE/my.flag/' %s | dagmatch-opt --simplify-hlo | FileCheck %s --check-prefix=FLAG

// CHECK: :2 = "stablehlo.while"
// CHECK: :2 = "stablehlo.sort"
// CHECK: :2 = "stablehlo.reduce"
// FLAG-NOT: :2 =
!s = tensor<i32>
!v = tensor<4xi32>
func.func @f(%s: !s, %v: !v) -> (!s, !v, !s) {
  %loop:2 = "stablehlo.while"(%s, %s) ({
  ^bb0(%a: !s, %b: !s):
    %less = "stablehlo.compare"(%b, %a) {comparison_direction = #stablehlo<comparison_direction LT>} : (!s, !s) -> tensor<i1>
    "stablehlo.return"(%less) : (tensor<i1>) -> ()
  }, {
  ^bb0(%a: !s, %b: !s):
    %twice = "stablehlo.add"(%b, %b) : (!s, !s) -> !s
    "stablehlo.return"(%a, %twice) : (!s, !s) -> ()
  }) {ATTRIBUTE} : (!s, !s) -> (!s, !s)
  %sorted:2 = "stablehlo.sort"(%v, %v) ({
  ^bb0(%a: !s, %b: !s, %c: !s, %d: !s):
    %less = "stablehlo.compare"(%a, %b) {comparison_direction = #stablehlo<comparison_direction LT>} : (!s, !s) -> tensor<i1>
    "stablehlo.return"(%less) : (tensor<i1>) -> ()
  }) {dimension = 0 : i64, ATTRIBUTE} : (!v, !v) -> (!v, !v)
  %sums:2 = "stablehlo.reduce"(%v, %v, %s, %s) ({
  ^bb0(%a: !s, %b: !s, %c: !s, %d: !s):
    %0 = "stablehlo.add"(%a, %c) : (!s, !s) -> !s
    %1 = "stablehlo.add"(%b, %d) : (!s, !s) -> !s
    "stablehlo.return"(%0, %1) : (!s, !s) -> ()
  }) {dimensions = array<i64: 0>, ATTRIBUTE} : (!v, !v, !s, !s) -> (!s, !s)
  return %loop#1, %sorted#0, %sums#0 : !s, !v, !s
}
