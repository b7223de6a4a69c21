// Four peepholes each for two dialects that have no binding here: in dagmatch,
// in DRR, and tuned by hand.
#include "rewrite/contenders.hpp"
#include "rewrite/tuned.hpp"

#include <dagmatch/dagmatch.hpp>
#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Complex/IR/Complex.h>
#include <mlir/Dialect/Index/IR/IndexOps.h>

using namespace mlir;
using namespace bench;
using namespace dagmatch;

namespace {

constexpr auto a = var<"a">;
constexpr auto b = var<"b">;
constexpr auto c = var<"c">;

namespace on_index {
using namespace mlir::index;
#include <index_drr.inc>

constexpr auto ours =
    rules(rule<"factor">(m_Op<AddOp>(m_Op<MulOp>(a, b), m_Op<MulOp>(a, c)),
                         b_Op<MulOp>(a, b_Op<AddOp>(b, c))),
          rule<"sub-sub">(m_Op<SubOp>(m_Op<SubOp>(a, b), c),
                          b_Op<SubOp>(a, b_Op<AddOp>(b, c))),
          rule<"absorb">(m_Op<AndOp>(m_Op<OrOp>(a, _), a), a),
          rule<"differ">(m_Op<XOrOp>(m_Op<OrOp>(a, b), m_Op<AndOp>(a, b)),
                         b_Op<XOrOp>(a, b)));

struct Tuned : TunedLoop<Tuned, AddOp, SubOp, AndOp, XOrOp> {
  using TunedLoop::TunedLoop;

  void rewrite(AddOp root) {
    auto left = def<MulOp>(root.getLhs());
    auto right = left ? def<MulOp>(root.getRhs()) : nullptr;
    if (!right || left.getLhs() != right.getLhs())
      return;
    const Location at = begin(root, {left, right});
    Value sum = AddOp::create(builder, at, root.getType(), left.getRhs(),
                              right.getRhs());
    replace(root,
            MulOp::create(builder, at, root.getType(), left.getLhs(), sum),
            {left, right});
  }

  void rewrite(SubOp root) {
    if (auto inner = def<SubOp>(root.getLhs())) {
      const Location at = begin(root, {inner});
      Value sum = AddOp::create(builder, at, root.getType(), inner.getRhs(),
                                root.getRhs());
      update(root, at, {inner.getLhs(), sum}, {inner});
    }
  }

  static void rewrite(AndOp root) {
    if (auto inner = def<OrOp>(root.getLhs());
        inner && inner.getLhs() == root.getRhs())
      replace(root, root.getRhs(), {inner});
  }

  void rewrite(XOrOp root) {
    auto any = def<OrOp>(root.getLhs());
    auto both = any ? def<AndOp>(root.getRhs()) : nullptr;
    if (both && any.getLhs() == both.getLhs() && any.getRhs() == both.getRhs())
      update(root, begin(root, {any, both}), {any.getLhs(), any.getRhs()},
             {any, both});
  }
};
} // namespace on_index

namespace on_complex {
using namespace mlir::complex;
#include <complex_drr.inc>

constexpr auto ours = rules(
    rule<"mul-negated">(m_Op<MulOp>(m_Op<NegOp>(a), m_Op<NegOp>(b)),
                        b_Op<MulOp>(a, b)),
    rule<"sub-negated">(m_Op<SubOp>(a, m_Op<NegOp>(b)), b_Op<AddOp>(a, b)),
    rule<"div-conjugates">(m_Op<DivOp>(m_Op<ConjOp>(a), m_Op<ConjOp>(b)),
                           b_Op<ConjOp>(b_Op<DivOp>(a, b))),
    rule<"cos-negated">(m_Op<CosOp>(m_Op<NegOp>(a)), b_Op<CosOp>(a)));

struct Tuned : TunedLoop<Tuned, MulOp, SubOp, DivOp, CosOp> {
  using TunedLoop::TunedLoop;

  void rewrite(MulOp root) {
    auto left = def<NegOp>(root.getLhs());
    if (auto right = left ? def<NegOp>(root.getRhs()) : nullptr) {
      root.setFastmathAttr(strict);
      update(root, begin(root, {left, right}),
             {left.getComplex(), right.getComplex()}, {left, right});
    }
  }

  void rewrite(SubOp root) {
    if (auto negated = def<NegOp>(root.getRhs()))
      replace(root,
              AddOp::create(builder, begin(root, {negated}), root.getType(),
                            root.getLhs(), negated.getComplex(), strict),
              {negated});
  }

  void rewrite(DivOp root) {
    auto left = def<ConjOp>(root.getLhs());
    auto right = left ? def<ConjOp>(root.getRhs()) : nullptr;
    if (!right)
      return;
    const Location at = begin(root, {left, right});
    Value quotient =
        DivOp::create(builder, at, root.getType(), left.getComplex(),
                      right.getComplex(), strict);
    replace(root, ConjOp::create(builder, at, root.getType(), quotient, strict),
            {left, right});
  }

  void rewrite(CosOp root) {
    if (auto negated = def<NegOp>(root.getComplex())) {
      root.setFastmathAttr(strict);
      update(root, begin(root, {negated}), {negated.getComplex()}, {negated});
    }
  }

  arith::FastMathFlagsAttr strict = arith::FastMathFlagsAttr::get(
      builder.getContext(), arith::FastMathFlags::none);
};
} // namespace on_complex

[[maybe_unused]] const bool entered[] = {
    enterPeers<on_index::Tuned>("index", on_index::populateWithGenerated),
    enterRules("index", "dagmatch_plain", on_index::ours.in()),
    enterPeers<on_complex::Tuned>("complex", on_complex::populateWithGenerated),
    enterRules("complex", "dagmatch_plain", on_complex::ours.in())};

} // namespace
