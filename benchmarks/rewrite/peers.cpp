// The twelve peepholes in DRR, and tuned by hand.
#include "rewrite/tuned.hpp"

#include <mlir/Dialect/Arith/IR/Arith.h>

using namespace mlir;
using namespace mlir::arith;
using namespace bench;

namespace {

bool isAllOnes(Attribute attribute) {
  auto integer = dyn_cast<IntegerAttr>(attribute);
  return integer && integer.getValue().isAllOnes();
}

bool isEqual(Attribute predicate) {
  return cast<CmpIPredicateAttr>(predicate).getValue() == CmpIPredicate::eq;
}

TypedAttr sumOf(Attribute a, Attribute b) {
  auto left = cast<IntegerAttr>(a), right = cast<IntegerAttr>(b);
  return IntegerAttr::get(left.getType(), left.getValue() + right.getValue());
}

#include <rewrite_drr.inc>

struct Tuned : TunedLoop<Tuned, AddIOp, SubIOp, SelectOp, MulFOp, AndIOp,
                         XOrIOp, NegFOp, ExtSIOp, CmpIOp> {
  using TunedLoop::TunedLoop;

  static ConstantOp allOnes(Value value) {
    auto constant = def<ConstantOp>(value);
    return constant && isAllOnes(constant.getValue()) ? constant : nullptr;
  }

  void rewrite(AddIOp root) {
    auto inner = def<AddIOp>(root.getLhs());
    auto c1 = inner ? def<ConstantOp>(root.getRhs()) : nullptr;
    auto c0 = c1 ? def<ConstantOp>(inner.getRhs()) : nullptr;
    if (c0 && isa<IntegerAttr>(c0.getValue())) {
      const Location location = begin(root, {inner, c0, c1});
      Value sum = ConstantOp::create(builder, location,
                                     sumOf(c0.getValue(), c1.getValue()));
      root.setOverflowFlagsAttr(wraps);
      return update(root, location, {inner.getLhs(), sum}, {inner, c0, c1});
    }
    for (const unsigned side : {1, 0})
      if (auto product = def<MulIOp>(root->getOperand(side)))
        if (auto ones = allOnes(product.getRhs()))
          return replace(root,
                         SubIOp::create(builder, begin(root, {product, ones}),
                                        root->getOperand(1 - side),
                                        product.getLhs(), wraps),
                         {product, ones});
  }

  void rewrite(SubIOp root) {
    if (auto sum = def<AddIOp>(root.getLhs())) {
      if (sum.getLhs() == root.getRhs())
        replace(root, sum.getRhs(), {sum});
      else if (sum.getRhs() == root.getRhs())
        replace(root, sum.getLhs(), {sum});
    } else if (auto inner = def<SubIOp>(root.getLhs());
               inner && inner.getLhs() == root.getRhs()) {
      const Location location = begin(root, {inner});
      Value zero = ConstantOp::create(builder, location,
                                      builder.getZeroAttr(root.getType()));
      root.setOverflowFlagsAttr(wraps);
      update(root, location, {zero, inner.getRhs()}, {inner});
    }
  }

  void rewrite(SelectOp root) {
    if (auto flip = def<XOrIOp>(root.getCondition()))
      if (auto ones = allOnes(flip.getRhs()))
        return update(
            root, begin(root, {flip, ones}),
            {flip.getLhs(), root.getFalseValue(), root.getTrueValue()},
            {flip, ones});
    if (auto inner = def<SelectOp>(root.getTrueValue());
        inner && inner.getCondition() == root.getCondition())
      update(root, begin(root, {inner}),
             {root.getCondition(), inner.getTrueValue()}, {inner});
  }

  void rewrite(MulFOp root) {
    auto a = def<NegFOp>(root.getLhs());
    if (auto b = a ? def<NegFOp>(root.getRhs()) : nullptr) {
      root.setFastmathAttr(strict);
      update(root, begin(root, {a, b}), {a.getOperand(), b.getOperand()},
             {a, b});
    }
  }

  void rewrite(AndIOp root) {
    auto a = def<ExtUIOp>(root.getLhs());
    auto b = a ? def<ExtUIOp>(root.getRhs()) : nullptr;
    if (!b || a.getIn().getType() != b.getIn().getType())
      return;
    const Location location = begin(root, {a, b});
    Value narrow = AndIOp::create(builder, location, a.getIn(), b.getIn());
    replace(root, ExtUIOp::create(builder, location, root.getType(), narrow),
            {a, b});
  }

  void rewrite(XOrIOp root) {
    auto compare = def<CmpIOp>(root.getLhs());
    if (auto ones = compare ? allOnes(root.getRhs()) : nullptr)
      replace(root,
              CmpIOp::create(builder, begin(root, {compare, ones}),
                             root.getType(),
                             invertPredicate(compare.getPredicate()),
                             compare.getLhs(), compare.getRhs()),
              {compare, ones});
  }

  static void rewrite(NegFOp root) {
    if (auto inner = def<NegFOp>(root.getOperand()))
      replace(root, inner.getOperand(), {inner});
  }

  void rewrite(ExtSIOp root) {
    if (auto inner = def<ExtUIOp>(root.getIn()))
      replace(root,
              ExtUIOp::create(builder, begin(root, {inner}), root.getType(),
                              inner.getIn()),
              {inner});
  }

  void rewrite(CmpIOp root) {
    auto a = def<ExtSIOp>(root.getLhs());
    auto b = a ? def<ExtSIOp>(root.getRhs()) : nullptr;
    if (b && root.getPredicate() == CmpIPredicate::eq &&
        a.getIn().getType() == b.getIn().getType())
      update(root, begin(root, {a, b}), {a.getIn(), b.getIn()}, {a, b});
  }

  IntegerOverflowFlagsAttr wraps = IntegerOverflowFlagsAttr::get(
      builder.getContext(), IntegerOverflowFlags::none);
  FastMathFlagsAttr strict =
      FastMathFlagsAttr::get(builder.getContext(), FastMathFlags::none);
};

[[maybe_unused]] const bool entered =
    enterPeers<Tuned>("rewrite", populateWithGenerated);

} // namespace
