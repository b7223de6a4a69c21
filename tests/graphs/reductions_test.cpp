// Reductions, spreading, computed numbers, ties and sizes.
#include "support/hlo.hpp"
#include "support/ir.hpp"

#include <dagmatch/algebra.hpp>
#include <dagmatch/dialects/hlo.hpp>
#include <dagmatch/graphs.hpp>
#include <dagmatch/pattern/graphviz.hpp>

#include <numeric>
#include <random>

using namespace mlir;
using namespace dagmatch;
using namespace dagmatch::infix;
using test::contains;
using test::Hlo;
using test::Ir;
using test::ranked;
using test::Sizes;

namespace {

constexpr auto x = var<"x">;
constexpr auto y = var<"y">;
constexpr auto axes = var<"axes", DenseI64ArrayAttr>;
constexpr auto hlo = dialects::Hlo;

Operation *last(Ir &ir) { return &ir.module->getBody()->back(); }

TEST_CASE("a reduction is known by its body and its initial value") {
  const auto reduces = [](auto reduction, const char *combine,
                          const char *start, const char *element) {
    Hlo h;
    h.reduce("r", h.input("x", ranked({2, 3, 4}, element)), combine, start,
             {2, 0}, ranked({3}, element), element);
    Ir ir(h.text);
    const auto match = reduction(x, axes).in(hlo).match(last(ir));
    return match && match[axes].asArrayRef() == ArrayRef<int64_t>{0, 2};
  };
  CHECK(reduces(m_ReduceSum, "add", "0.0", "f32"));
  CHECK(reduces(m_ReduceSum, "add", "0", "i32"));
  CHECK(!reduces(m_ReduceSum, "add", "1.0", "f32"));
  CHECK(!reduces(m_ReduceSum, "multiply", "0.0", "f32"));
  CHECK(reduces(m_ReduceMax, "maximum", "0xFF800000", "f32"));
  CHECK(reduces(m_ReduceMax, "maximum", "-128", "i8"));
  CHECK(reduces(m_ReduceMax, "maximum", "0", "ui8"));
  CHECK(!reduces(m_ReduceMax, "maximum", "0", "i8"));
  CHECK(!reduces(m_ReduceMax, "maximum", "-3.0e38", "f32"));
  CHECK(reduces(m_ReduceMin, "minimum", "0x7F800000", "f32"));
  CHECK(reduces(m_ReduceMin, "minimum", "255", "ui8"));
  CHECK(!reduces(m_ReduceMin, "maximum", "0x7F800000", "f32"));
}

TEST_CASE("malformed axes are a miss") {
  for (const Sizes &listed : {Sizes{2}, Sizes{-1}, Sizes{1, 1}, Sizes{0, 1}}) {
    Hlo h;
    h.reduce("r", h.input("x", ranked({2, 3})), "add", "0.0", listed,
             ranked({2}));
    Ir ir(h.text);
    CHECK(!m_ReduceSum(x, axes).in(hlo).match(last(ir)));
  }
}

/// A tensor whose elements are numbers, moved as the specification says.
struct Numbers {
  Sizes sizes;
  Sizes elements;

  /// `from(index)` is the index in this tensor of an element of the result.
  Numbers gather(const Sizes &result, const auto &from) const {
    Numbers gathered{result, {}};
    for (int64_t flat = 0; flat < ShapedType::getNumElements(result); ++flat) {
      Sizes index(result.size());
      for (int64_t rest = flat, i = std::ssize(result); i-- > 0;
           rest /= result[i])
        index[i] = rest % result[i];
      int64_t at = 0;
      for (const auto [size, position] : llvm::zip_equal(sizes, from(index)))
        at = at * size + (size == 1 ? 0 : position);
      gathered.elements.push_back(elements[at]);
    }
    return gathered;
  }
};

Sizes pick(const Sizes &from, const Sizes &places) {
  Sizes picked;
  for (const int64_t place : places)
    picked.push_back(from[place]);
  return picked;
}

TEST_CASE(
    "m_Spread takes a chain just if it puts each element where it belongs") {
  std::mt19937 random(1);
  const auto below = [&](size_t n) {
    return static_cast<int64_t>(random() % n);
  };
  int right = 0, wrong = 0;
  for (int round = 0; round < 1500; ++round) {
    Sizes shape(2 + below(3)), kept, reduced;
    for (int64_t i = 0; i < std::ssize(shape); ++i) {
      shape[i] = 1 + below(4) / 3 + (below(4) > 0);
      (i == std::ssize(shape) - 1 - round % 2 || !below(3) ? reduced : kept)
          .push_back(i);
    }
    Numbers sums{pick(shape, kept),
                 Sizes(ShapedType::getNumElements(pick(shape, kept)))};
    std::iota(sums.elements.begin(), sums.elements.end(), 0);
    const Numbers wanted = sums.gather(
        shape, [&](const Sizes &index) { return pick(index, kept); });

    Hlo h;
    std::string value = h.reduce("sum", h.input("x", ranked(shape)), "add",
                                 "0.0", reduced, ranked(sums.sizes));
    const auto places = [&](size_t rank) {
      Sizes all(rank);
      std::iota(all.begin(), all.end(), 0);
      if (!below(3))
        std::shuffle(all.begin(), all.end(), random);
      while (all.size() > sums.sizes.size())
        all.erase(all.begin() + below(all.size()));
      return all;
    };
    for (int step = below(3); step > 0; --step) {
      const std::string name = "step" + std::to_string(step);
      if (below(2) && sums.sizes.size() < shape.size()) {
        sums.sizes.insert(sums.sizes.begin() + below(sums.sizes.size() + 1), 1);
        value = h.op(name, "reshape", {value}, ranked(sums.sizes));
        continue;
      }
      const Sizes order = places(sums.sizes.size());
      sums = sums.gather(pick(sums.sizes, order), [&](const Sizes &index) {
        Sizes source(index.size());
        for (size_t i = 0; i < index.size(); ++i)
          source[order[i]] = index[i];
        return source;
      });
      value = h.op(name, "transpose", {value}, ranked(sums.sizes),
                   "{permutation = " + test::array(order) + "}");
    }
    const Sizes to = places(shape.size());
    if (!llvm::all_of(llvm::zip(sums.sizes, pick(shape, to)), [](auto pair) {
          return std::get<0>(pair) == 1 ||
                 std::get<0>(pair) == std::get<1>(pair);
        }))
      continue;
    h.broadcast("spread", value, to, ranked(shape));
    const bool isRight =
        sums.gather(shape, [&](const Sizes &index) { return pick(index, to); })
            .elements == wanted.elements;
    ++(isRight ? right : wrong);
    Ir ir(h.text);
    INFO(h.text);
    CHECK(bool(m_Spread(m_ReduceSum(_, _)).in(hlo).match(last(ir))) == isRight);
  }
  CHECK(right > 200);
  CHECK(wrong > 50);
}

TEST_CASE("a reduction that stands bare is not spread") {
  Hlo h;
  h.reduce("sum", h.input("x", ranked({3, 3})), "add", "0.0", {1}, ranked({3}));
  h.op("bare", "chlo.broadcast_divide", {"x", "sum"}, ranked({3, 3}));
  h.op("kept", "chlo.broadcast_divide",
       {"x", h.op("column", "reshape", {"sum"}, ranked({3, 1}))},
       ranked({3, 3}));
  Ir ir(h.text);
  const auto check = [&](auto share) {
    CHECK(share.in(hlo).match(ir["kept"]));
    CHECK(contains(share.in(hlo).explain(ir["bare"])->message(),
                   "not spread back"));
  };
  check(x / m_Spread(m_ReduceSum(x, _)));
  check(m_Elementwise(x / m_ReduceSum(x, _)));
}

TEST_CASE("a sum over an unknown size is not tied with that of a broadcast") {
  Hlo h;
  h.input("shape", ranked({1}, "i32"));
  const auto stretch = [&](const char *name, const char *value,
                           const Sizes &to) {
    return h.op(name, "dynamic_broadcast_in_dim", {value, "shape"},
                ranked({-1}),
                "{broadcast_dimensions = " + test::array(to) + "}");
  };
  h.reduce("sum", h.input("x", ranked({-1})), "add", "0.0", {0}, ranked({}));
  h.same("right", "divide", {"x", stretch("spread", "sum", {})});
  h.same("wrong", "divide", {stretch("longer", "x", {0}), "spread"});
  Ir ir(h.text);
  constexpr auto share = m_Elementwise(x / m_ReduceSum(x, _)).in(hlo);
  CHECK(share.match(ir["right"]));
  CHECK(!share.match(ir["wrong"]));
}

TEST_CASE("a constant is found behind a dynamic broadcast, unless that gives a "
          "shape") {
  Hlo h;
  h.input("x", ranked({-1}));
  for (const std::string &name : std::vector<std::string>{"one", "sizing"})
    h.op(name, "dynamic_broadcast_in_dim",
         {h.constant(name + "_", "1.0", ranked({})),
          h.input(name + "_shape", ranked({1}, "i32"))},
         ranked({-1}), "{broadcast_dimensions = array<i64>}");
  h.same("product", "multiply", {"x", "one"});
  h.same("larger", "chlo.broadcast_multiply", {"x", "sizing"});
  Ir ir(h.text);
  CHECK(ir.rewrite(rules(rule<"times-one">(x * 1_c, x),
                         rule<"times-two">(x * 2_c, x + x))
                       .in(hlo)) == 1);
  CHECK(ir.all("chlo.broadcast_multiply").size() == 1);
}

TEST_CASE("a number is computed, and compared within its rounding") {
  Hlo h;
  h.same("root", "sqrt", {h.constant("two", "2.0", ranked({}))});
  h.op("narrow", "convert", {"root"}, ranked({}, "bf16"));
  h.constant("short", "1.4142", ranked({}));
  h.constant("coarse", "1.4142", ranked({}, "bf16"));
  h.constant("next", "1.4219", ranked({}, "bf16"));
  h.op("vanished", "convert", {h.constant("tiny", "1.0e-12", ranked({}))},
       ranked({}, "f16"));
  h.same("unknown", "sqrt", {h.input("x", ranked({}))});
  Ir ir(h.text);
  constexpr auto rootOfTwo = m_About<1.4142135623730951>.in(hlo);
  for (const char *name : {"root", "narrow", "coarse"})
    CHECK(rootOfTwo.match(ir[name]));
  for (const char *name : {"short", "next", "unknown"})
    CHECK(!rootOfTwo.match(ir[name]));
  constexpr auto number = var<"number", FloatAttr>;
  CHECK(m_Computed(number)
            .in(hlo)
            .match(ir["vanished"])[number]
            .getValueAsDouble() == 0);
}

TEST_CASE("m_SameAs ties pure copies, up to its bound") {
  const auto ties = [](int length, const char *op, const char *secondOp) {
    Hlo h;
    std::string a = h.input("x", ranked({2})), b = a;
    // Each step uses its operand twice, so a comparison must remember.
    for (int i = 0; i < length; ++i) {
      a = h.same("a" + std::to_string(i), op, {a, a});
      b = h.same("b" + std::to_string(i), i ? op : secondOp, {b, b});
    }
    h.same("root", "subtract", {a, b});
    Ir ir(h.text);
    return bool((x - m_SameAs(x)).in(hlo).match(ir["root"]));
  };
  CHECK(ties(64, "add", "add"));
  CHECK(!ties(65, "add", "add"));
  CHECK(!ties(8, "add", "multiply"));
  CHECK(!ties(1, "rng", "rng"));
}

TEST_CASE("copies with other attributes or bodies are not tied") {
  Hlo h;
  h.input("x", ranked({2, 2}));
  for (const auto &[name, combine, axis] : {std::tuple("a", "add", 0),
                                            {"b", "add", 0},
                                            {"c", "add", 1},
                                            {"d", "maximum", 0}})
    h.same(std::string("with_") + name, "subtract",
           {"a", h.reduce(name, "x", combine, "0.0", {axis}, ranked({2}))});
  Ir ir(h.text);
  constexpr auto difference = (x - m_SameAs(x)).in(hlo);
  CHECK(difference.match(ir["with_b"]));
  CHECK(!difference.match(ir["with_c"]));
  CHECK(!difference.match(ir["with_d"]));
}

TEST_CASE("a named size ties, and no name matches an unknown one") {
  const auto fits = [](const Sizes &a, const Sizes &b) {
    Hlo h;
    h.op("root", "dot", {h.input("a", ranked(a)), h.input("b", ranked(b))},
         ranked({-1, -1}));
    Ir ir(h.text);
    constexpr auto k = dim<"k">;
    const auto match = m_Dot(x.ofType(m_Shape(_, k)), y.ofType(m_Shape(k, 4_c)))
                           .in(hlo)
                           .match(ir["root"]);
    return match ? match[k] : -1;
  };
  CHECK(fits({2, 3}, {3, 4}) == 3);
  CHECK(fits({-1, 3}, {3, 4}) == 3);
  CHECK(fits({2, 3}, {5, 4}) == -1);
  CHECK(fits({2, -1}, {-1, 4}) == -1);
  CHECK(fits({3}, {3, 4}) == -1);
}

TEST_CASE("m_Exclusive refuses an op that is used outside, also as a leaf") {
  const auto explain = [](auto add) {
    Hlo h;
    h.same("e", "exponential", {h.input("x", ranked({2}))});
    h.same("root", "multiply", {"e", add(h)});
    Ir ir(h.text);
    const auto miss = m_Exclusive(m_Exp(x) * y).in(hlo).explain(ir["root"]);
    return miss ? miss->reason : "";
  };
  const char *shared = "this op is also used outside the match";
  CHECK(explain([](Hlo &) { return "x"; }) == "");
  CHECK(explain([](Hlo &h) { return h.same("other", "negate", {"e"}), "x"; }) ==
        shared);
  CHECK(explain([](Hlo &h) { return h.same("y", "negate", {"e"}); }) == shared);
  CHECK(explain([](Hlo &h) { return h.same("y", "reshape", {"e"}); }) ==
        shared);
}

TEST_CASE("patterns of graphs print and draw as they are written") {
  constexpr auto pattern = m_Exclusive(
      m_Together(m_Times<0.5>(x) / m_Spread(m_Mean(x, axes)), m_Neg(x)));
  CHECK(toText(pattern) == "m_Exclusive(m_Together(m_Div(m_Times<0.5>(x), "
                           "m_Spread(m_Mean(x, axes))), m_Neg(x)))");
  CHECK(contains(toGraphviz(pattern), "m_Spread"));
}

} // namespace
