// What the shipped packs use besides the combinators.
#include "support/ir.hpp"

#include <dagmatch/dialects/arith.hpp>
#include <dagmatch/passes/raise_arith_idioms.hpp>
#include <dagmatch/support/attribute_fields.hpp>
#include <dagmatch/support/dimensions.hpp>
#include <dagmatch/support/shaped_types.hpp>

using namespace dagmatch;

namespace {

template <PatternLike P>
constexpr auto cubeOf(const P &base) {
  using Base = Repeated<"cube", P>;
  return m_Mul(m_Mul(Base::name, Base::name), Base::placed(base));
}

} // namespace

TEST_CASE("a pattern function ties the mentions of its operand") {
  test::Ir ir(R"(
    %a = "my.a"() : () -> i32
    %b = "my.b"() : () -> i32
    %square = arith.muli %a, %a : i32
    %cube = arith.muli %square, %a : i32
    %other = arith.muli %square, %b : i32)");
  constexpr auto cube = cubeOf(_).in(dialects::Arith);
  CHECK(cube.match(ir["cube"]));
  CHECK(!cube.match(ir["other"]));
  using Any = Repeated<"square", decltype(m_Op<"my.a">())>;
  constexpr auto square = m_Mul(Any::name, Any::placed(m_Op<"my.a">()));
  CHECK(square.in(dialects::Arith).match(ir["square"]));
}

TEST_CASE("attributes of a dialect that is not loaded") {
  test::Ir ir(R"(
    %a = "my.op"() <{order = array<i64: 1, 0>, tiling = #my.tiling<sizes = [4, 8], lanes = 2>}>
      {axes = #stablehlo.dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [1],
          lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [3]>,
       shape = #my.shape<[5, 6]>, value = dense<1> : tensor<2xi8>} : () -> tensor<2x3xf32>)");
  mlir::Operation *op = ir["a"];
  using List = llvm::SmallVector<std::int64_t>;

  const helpers::DimensionList order(helpers::findAttr(op, "order"));
  CHECK((order.size() == 2 && order.toVector() == List{1, 0}));
  CHECK(helpers::findAttr<helpers::DenseNumbersAttr>(op, "value").isSplat());
  CHECK(!helpers::findAttr<mlir::StringAttr>(op, "value"));

  List sizes;
  std::int64_t lanes = 0;
  helpers::AttributeText tiling(helpers::findAttr(op, "tiling"));
  CHECK((tiling.word() == "tiling" && tiling.skip("<")));
  const helpers::AttributeField fields[] = {
      {.name = "sizes", .list = &sizes}, {.name = "lanes", .number = &lanes}};
  CHECK(helpers::parseFields(tiling, fields));
  CHECK((fields[0].name == "sizes" && *fields[0].list == List{4, 8} &&
         *fields[1].number == 2));

  List extents;
  helpers::AttributeText shape(helpers::findAttr(op, "shape"));
  CHECK((shape.word() == "shape" && shape.skip("<")));
  CHECK((shape.readList(extents) && shape.skip(">") && shape.atEnd()));
  CHECK(extents == List{5, 6});

  const helpers::DotAxes axes =
      *helpers::parseDotAxes(helpers::findAttr(op, "axes"));
  CHECK((axes.lhsBatch == List{0} && axes.rhsBatch == List{1}));
  CHECK((axes.lhsSummed == List{2} && axes.rhsSummed == List{3}));

  helpers::storeAttr(op, "mark", mlir::UnitAttr::get(&ir.context));
  CHECK(helpers::allAttrs(op).contains("mark"));
}

TEST_CASE("questions about shaped types") {
  test::Ir ir(R"(
    %a:2 = "my.op"() : () -> (tensor<2x3xf32>, memref<2x3xf32, strided<[8, 1], offset: 5>>))");
  const mlir::Type type = ir.value("a").getType();
  CHECK(helpers::elementTypeOf(type).isF32());
  CHECK(helpers::shapeOf(type)->back() == 3);
  CHECK(helpers::elementCountOf(type) == 6);
  llvm::SmallVector<std::int64_t> layout;
  auto memref = llvm::cast<mlir::MemRefType>(ir["a"]->getResult(1).getType());
  CHECK(helpers::appendStridesAndOffset(memref, layout));
  CHECK(layout == llvm::SmallVector<std::int64_t>{8, 1, 5});
}

TEST_CASE("a shipped pass is a function") {
  test::Ir ir(R"(
    func.func @f(%c: i1, %a: i32, %b: i32) -> i32 {
      %near = arith.select %c, %a, %b : i32
      return %near : i32
    })");
  std::string said;
  const mlir::ScopedDiagnosticHandler handler(
      &ir.context, [&](mlir::Diagnostic &each) { said += each.str(); });
  int sets = 0;
  passes::Options options;
  options.explain = true;
  options.onBound = [&](const BoundRules &) { ++sets; };
  CHECK(mlir::succeeded(passes::raiseArithIdioms(*ir.module, options)));
  CHECK((sets == 1 && test::contains(said, "floor")));

  options.rules.disabled = {"no-such-rule"};
  CHECK(mlir::failed(passes::raiseArithIdioms(*ir.module, options)));
  CHECK(test::contains(said, "no-such-rule"));
}
