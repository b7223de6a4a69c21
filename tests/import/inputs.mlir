// A hit and some near misses for each rule of rules.td.

func.func @arith(%a: i32, %b: i32, %f: f32) {
  %two = arith.constant 2 : i32
  %five = arith.constant 5 : i32
  %wide = arith.constant 2 : i64
  %l = "my.source"() : () -> i64
  %h = "my.source"() : () -> i16
  %k = "my.source"() : () -> i8
  %s = arith.addi %a, %two overflow<nsw> : i32
  %r0 = arith.addi %s, %five {my.mark} : i32
  %r1 = arith.addi %five, %s : i32
  %t = arith.addi %a, %b : i32
  %r2 = arith.subi %t, %b : i32
  %r3 = arith.subi %t, %a : i32
  %x = arith.extsi %h : i16 to i32
  %y = arith.extsi %h : i16 to i32
  %z = arith.extsi %k : i8 to i32
  %r4 = arith.andi %x, %y : i32
  %r5 = arith.andi %x, %z : i32
  %r6 = arith.muli %b, %two overflow<nuw> {my.mark} : i32
  %r7 = arith.muli %two, %b : i32
  %r8 = arith.muli %l, %wide : i64
  %r9 = arith.cmpi sgt, %a, %b {my.mark} : i32
  %r10 = arith.cmpi ugt, %a, %b : i32
  "my.use"(%r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10) : (i32, i32, i32, i32, i32, i32, i32, i32, i64, i1, i1) -> ()
  return
}

func.func @types(%a: i32, %b: i32, %f: f32) {
  %t = "my.source"() : () -> tensor<2xi8>
  %d = "my.source"() : () -> tensor<?xi8>
  %u = "my.source"() : () -> tensor<2xui8>
  %m = "my.source"() : () -> tensor<?x2xf16>
  %v = "my.source"() : () -> vector<2xi8>
  %i = "my.source"() : () -> index
  %r0 = "toy.triple"(%a, %f, %t) <{tag = "types"}> : (i32, f32, tensor<2xi8>) -> i32
  %r1 = "toy.triple"(%a, %i, %d) <{tag = "types"}> : (i32, index, tensor<?xi8>) -> i32
  %r2 = "toy.triple"(%a, %i, %u) <{tag = "types"}> : (i32, index, tensor<2xui8>) -> i32
  %r3 = "toy.triple"(%a, %a, %t) <{tag = "types"}> : (i32, i32, tensor<2xi8>) -> i32
  %r4 = "toy.triple"(%f, %f, %t) <{tag = "types"}> : (f32, f32, tensor<2xi8>) -> i32
  %r5 = "toy.pair"(%m, %v) <{tag = "ranks"}> : (tensor<?x2xf16>, vector<2xi8>) -> i32
  %r6 = "toy.pair"(%m, %i) <{tag = "ranks"}> : (tensor<?x2xf16>, index) -> i32
  %r7 = "toy.pair"(%t, %a) <{tag = "ranks"}> : (tensor<2xi8>, i32) -> i32
  %r8 = "toy.pair"(%m, %u) <{tag = "ranks"}> : (tensor<?x2xf16>, tensor<2xui8>) -> i32
  %r9 = "toy.case"(%a) <{tag = "result"}> : (i32) -> i32
  %r10 = "toy.case"(%f) <{tag = "result"}> : (f32) -> f32
  "my.use"(%r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10) : (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, f32) -> ()
  return
}

func.func @attributes(%a: i32, %b: i32, %f: f32) {
  %one = "toy.note"() <{note = 1 : i32}> : () -> i32
  %two = "toy.note"() <{note = 2 : i32}> : () -> i32
  %wide = "toy.note"() <{note = 2 : i64}> : () -> i32
  %tenth = "toy.note"() <{note = 0.1 : f32}> : () -> i32
  %double = "toy.note"() <{note = 0.1 : f64}> : () -> i32
  %r0 = "toy.case"(%one) <{tag = "confined"}> : (i32) -> i32
  %r1 = "toy.case"(%two) <{tag = "confined"}> : (i32) -> i32
  %r2 = "toy.case"(%wide) <{tag = "confined"}> : (i32) -> i32
  %r3 = "toy.case"(%tenth) <{tag = "float"}> : (i32) -> i32
  %r4 = "toy.case"(%double) <{tag = "float"}> : (i32) -> i32
  %r5 = "toy.case"(%two) <{tag = "named"}> : (i32) -> i32
  %r6 = "toy.roll"(%a) <{by = 3, way = 0 : i32}> : (i32) -> i32
  %r7 = "toy.roll"(%a) <{by = 3, way = 1 : i32}> : (i32) -> i32
  %r8 = "toy.roll"(%a) <{by = 2, way = 0 : i32}> : (i32) -> i32
  %r9 = "toy.roll"(%a) <{by = 0, way = 1 : i32}> : (i32) -> i32
  %r10 = "toy.roll"(%a) <{by = 7, way = 1 : i32}> : (i32) -> i32
  "my.use"(%r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10) : (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> ()
  return
}

func.func @either(%a: i32, %b: i32, %f: f32) {
  %seven = arith.constant 7 : i32
  %two = arith.constant 2 : i32
  %n = "toy.neg"(%a) : (i32) -> i32
  %m = "toy.neg"(%n) : (i32) -> i32
  %r0 = "toy.mix"(%a, %n) : (i32, i32) -> i32
  %r1 = "toy.mix"(%n, %b) : (i32, i32) -> i32
  %r2 = "toy.mix"(%n, %m) : (i32, i32) -> i32
  %r3 = "toy.mix"(%a, %b) : (i32, i32) -> i32
  %r4 = "toy.scale"(%a, %seven) : (i32, i32) -> i32
  %r5 = "toy.scale"(%seven, %a) : (i32, i32) -> i32
  %r6 = "toy.scale"(%seven, %two) : (i32, i32) -> i32
  %r7 = "toy.scale"(%two, %seven) : (i32, i32) -> i32
  %r8 = "toy.cancel"(%a, %n) : (i32, i32) -> i32
  %r9 = "toy.cancel"(%n, %a) : (i32, i32) -> i32
  %r10 = "toy.cancel"(%m, %n) : (i32, i32) -> i32
  %r11 = "toy.cancel"(%n, %b) : (i32, i32) -> i32
  %r20 = "toy.blend"(%f, %b, %n) : (f32, i32, i32) -> i32
  %r21 = "toy.blend"(%f, %n, %b) : (f32, i32, i32) -> i32
  %r22 = "toy.blend"(%n, %a, %b) : (i32, i32, i32) -> i32
  %r23 = "toy.blend"(%a, %f, %n) : (i32, f32, i32) -> i32
  "my.use"(%r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r20, %r21, %r22, %r23) : (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> ()
  return
}

func.func @variadic(%a: i32, %b: i32, %f: f32) {
  %n = "toy.neg"(%b) : (i32) -> i32
  %r0:2 = "toy.many"(%a, %n) <{tag = "two"}> : (i32, i32) -> (i32, f32)
  %r1 = "toy.many"(%n, %n) <{tag = "two"}> : (i32, i32) -> i32
  %r2 = "toy.many"(%a, %n, %a) <{tag = "two"}> : (i32, i32, i32) -> i32
  %r3:2 = "toy.many"(%a, %f) <{tag = "forward"}> : (i32, f32) -> (i32, f32)
  %r4 = "toy.groups"(%a, %b, %f) <{operandSegmentSizes = array<i32: 2, 0, 1>, tag = "swap"}> : (i32, i32, f32) -> i32
  %r5 = "toy.groups"(%a, %b, %f) <{operandSegmentSizes = array<i32: 0, 1, 2>, tag = "swap"}> : (i32, i32, f32) -> i32
  %r6 = "toy.pair"(%a, %b) <{tag = "groups"}> : (i32, i32) -> i32
  %r7 = "toy.zip"(%a, %a, %n, %b, %f) : (i32, i32, i32, i32, f32) -> i32
  %r8 = "toy.zip"(%n, %a, %b) : (i32, i32, i32) -> i32
  "my.use"(%r0#0, %r0#1, %r1, %r2, %r3#0, %r3#1, %r4, %r5, %r6, %r7, %r8) : (i32, f32, i32, i32, i32, f32, i32, i32, i32, i32, i32) -> ()
  return
}

func.func @optional(%a: i32, %b: i32, %f: f32) {
  %r0 = "toy.pad"(%a) <{tag = "defaults"}> : (i32) -> i32
  %r1 = "toy.pad"(%a, %b) <{exact, high = 5, low = 1 : i32, wraps = false, tag = "defaults"}> : (i32, i32) -> i32
  %r2 = "toy.pad"(%a) <{tag = "absent"}> : (i32) -> i32
  %r3 = "toy.pad"(%a, %b) <{high = 3, tag = "absent"}> : (i32, i32) -> i32
  %r4 = "toy.pad"(%a) <{low = 0 : i32, tag = "absent"}> : (i32) -> i32
  %r5 = "toy.pad"(%a) <{high = 4, tag = "absent"}> : (i32) -> i32
  %r6 = "toy.pad"(%a) <{wraps = false, tag = "absent"}> : (i32) -> i32
  %r7 = "toy.pad"(%a) <{exact, low = 6 : i32, tag = "present"}> : (i32) -> i32
  %r8 = "toy.pad"(%a) <{exact, tag = "present"}> : (i32) -> i32
  %r9 = "toy.pad"(%a) <{low = 6 : i32, tag = "present"}> : (i32) -> i32
  "my.use"(%r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9) : (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> ()
  return
}

func.func @properties(%a: i32, %b: i32, %f: f32) {
  %n = "toy.neg"(%a) : (i32) -> i32
  %r0 = "toy.count"(%a) <{count = 1, label = "old"}> : (i32) -> i32
  %r1 = "toy.count"(%n) <{count = 3, label = "old"}> : (i32) -> i32
  %r2 = "toy.count"(%n) <{count = 2, label = "old"}> : (i32) -> i32
  %r3 = "toy.count"(%n) <{count = 4, label = "old"}> : (i32) -> i32
  "my.use"(%r0, %r1, %r2, %r3) : (i32, i32, i32, i32) -> ()
  return
}

func.func @native_matches(%a: i32, %b: i32, %f: f32) {
  %five = arith.constant 5 : i32
  %wide = arith.constant 5 : i64
  %l = "my.source"() : () -> i64
  %p = arith.muli %a, %five : i32
  %q = arith.muli %l, %wide : i64
  %s:2 = "toy.split"(%a) : (i32) -> (i32, i32)
  %t:2 = "toy.split"(%b) : (i32) -> (i32, i32)
  %read = "toy.read"(%a) : (i32) -> i32
  "my.use"(%a) : (i32) -> ()
  %r0 = "toy.case"(%p) <{tag = "scaled"}> : (i32) -> i32
  %r1 = "toy.case"(%q) <{tag = "scaled"}> : (i64) -> i32
  %r2 = "toy.case"(%a) <{tag = "scaled"}> : (i32) -> i32
  %r3 = "toy.case"(%s#1) <{tag = "two-results"}> : (i32) -> i32
  %r4 = "toy.case"(%p) <{tag = "two-results"}> : (i32) -> i32
  %r5 = "toy.case"(%s#1) <{tag = "split"}> : (i32) -> i32
  %r6 = "toy.case"(%t#0) <{tag = "split"}> : (i32) -> i32
  %r7 = "toy.case"(%read) <{tag = "read"}> : (i32) -> i32
  "my.use"(%r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7) : (i32, i32, i32, i32, i32, i32, i32, i32) -> ()
  return
}

func.func @several_results(%a: i32, %b: i32, %f: f32) {
  %r0:2 = "toy.fork"(%a) <{tag = "two-ops"}> : (i32) -> (i32, i32)
  %r1:2 = "toy.fork"(%a) <{tag = "one-op"}> : (i32) -> (i32, i32)
  %r2:2 = "toy.fork"(%a) <{tag = "crossed"}> : (i32) -> (i32, i32)
  %r3:2 = "toy.fork"(%a) <{tag = "native"}> : (i32) -> (i32, i32)
  %r4:2 = "toy.fork"(%a) <{tag = "unused"}> : (i32) -> (i32, i32)
  %r5:2 = "toy.fork"(%a) <{tag = "unused"}> : (i32) -> (i32, i32)
  "my.use"(%r0#0, %r0#1, %r1#0, %r1#1, %r2#0, %r2#1, %r3#0, %r3#1, %r4#0, %r4#1, %r5#0) : (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> ()
  return
}

func.func @results(%a: i32, %b: i32, %f: f32) {
  %n = "toy.neg"(%a) : (i32) -> i32
  %m = "toy.neg"(%n) : (i32) -> i32
  %s:2 = "toy.split"(%m) : (i32) -> (i32, i32)
  %r0 = "toy.case"(%n) <{tag = "auxiliary"}> {my.mark} : (i32) -> i32
  %r1 = "toy.case"(%n) <{tag = "inside"}> {my.mark} : (i32) -> i32
  %r2 = "toy.case"(%n) <{tag = "return-types"}> {my.mark} : (i32) -> i32
  %r3 = "toy.case"(%n) <{tag = "native"}> {my.mark} : (i32) -> i32
  %r4 = "toy.case"(%n) <{tag = "gets-op"}> {my.mark} : (i32) -> i32
  %r5 = "toy.case"(%n) <{tag = "supplement"}> {my.mark} : (i32) -> i32
  %r6 = "toy.case"(%n) <{tag = "located"}> {my.mark} : (i32) -> i32
  %r7 = "toy.pair"(%a, %b) <{tag = "range"}> : (i32, i32) -> i32
  %r8 = "toy.pair"(%a, %b) <{tag = "unwrapped"}> : (i32, i32) -> i32
  %r9 = "toy.pair"(%m, %s#1) <{tag = "deep"}> : (i32, i32) -> i32
  "toy.sink"(%a) <{tag = "erase"}> : (i32) -> ()
  "toy.sink"(%n) <{tag = "sink"}> : (i32) -> ()
  "my.use"(%r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9) : (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> ()
  return
}

func.func @which(%a: i32, %b: i32, %f: f32) {
  %n = "toy.neg"(%a) : (i32) -> i32
  %g = "toy.neg"(%f) : (f32) -> f32
  %read = "toy.read"(%a) : (i32) -> i32
  %r0 = "toy.case"(%a) <{tag = "benefit"}> : (i32) -> i32
  %r1 = "toy.case"(%n) <{tag = "benefit"}> : (i32) -> i32
  %r2 = "toy.case"(%g) <{tag = "benefit"}> : (f32) -> i32
  %r3 = "toy.case"(%read) <{tag = "benefit"}> : (i32) -> i32
  %r4 = "toy.pair"(%a, %b) <{tag = "order"}> : (i32, i32) -> i32
  %r5 = "toy.pair"(%a, %f) <{tag = "order"}> : (i32, f32) -> i32
  %r6 = "toy.pair"(%a, %b) <{tag = "left"}> : (i32, i32) -> i32
  %r7 = "toy.pair"(%a, %b) <{tag = "right"}> : (i32, i32) -> i32
  "my.use"(%r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7) : (i32, i32, i32, i32, i32, i32, i32, i32) -> ()
  return
}

func.func @unused_carry(%x: i8, %y: i8) -> (i8, i1) {
  %sum, %unused = arith.addui_extended %x, %y : i8, i1
  %other, %carry = arith.addui_extended %y, %x : i8, i1
  return %sum, %carry : i8, i1
}
