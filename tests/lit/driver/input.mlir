// RUN: dagmatch-opt %s | FileCheck %s
// RUN: dagmatch-opt --canonicalize --cse < %s | FileCheck %s
// RUN: not dagmatch-opt --allow-unregistered-dialect=false %s 2>&1 | FileCheck %s --check-prefix=STRICT
// RUN: not dagmatch-opt %t.absent 2>&1 | FileCheck %s --check-prefix=ABSENT
// RUN: dagmatch-opt --show-dialects | FileCheck %s --check-prefix=DIALECTS

// Files as editors save them: with a byte-order mark and CRLF.
// DEFINE: %{save} = %{python} -c "import sys; open(sys.argv[2], 'w', encoding=sys.argv[3], newline='\r\n').write(open(sys.argv[1]).read())" %s %t
// RUN: %{save} utf-8-sig && dagmatch-opt %t | FileCheck %s
// RUN: %{save} utf-16 && dagmatch-opt %t | FileCheck %s
// RUN: %{save} utf-16 && truncate -s -1 %t && not dagmatch-opt %t 2>&1 | FileCheck %s --check-prefix=ENCODING

// A file can be rewritten in place, and a failure leaves it as it was.
// RUN: cp %s %t && dagmatch-opt %t -o %t && FileCheck %s < %t
// RUN: cp %s %t && not dagmatch-opt --allow-unregistered-dialect=false %t -o %t && diff %s %t

// CHECK: "some.op"(%arg0) : (f32) -> f32
// STRICT: unregistered dialect
// ABSENT: error: cannot open input file
// DIALECTS: arith,
// ENCODING: byte-order mark{{.*}}save it as UTF-8
func.func @main(%x: f32) -> f32 {
  %0 = "some.op"(%x) : (f32) -> f32
  return %0 : f32
}
