// Takes a pattern and gives a sketch of one of its forms: one choice among its
// alternatives, groupings and orders of operands.
#pragma once

#include "dagmatch/detail/check/build/reads.hpp"
#include "dagmatch/detail/check/build/sketch.hpp"
#include "dagmatch/dialects/hlo_meanings.hpp"
#include "dagmatch/pattern/captures.hpp"

namespace dagmatch::check::detail {

/// The op with meaning `M`, whatever its operands.
template <auto M>
inline constexpr const Syntax &anyOp = decltype(M())::syntax;

class Unfolder {
public:
  Unfolder(Sketch &sketch, OpCatalog &catalog, Choices &choices,
           std::optional<Alternative> aim)
      : sketch(sketch), catalog(catalog), choices(choices), aim(aim) {}

  void unfold(const Syntax &pattern) {
    Part &root = sketch.add();
    sketch.roots = {&root};
    sketch.names = {{"rootOp", &root}, {"rootValue", &root}};
    apply(pattern, root, {});
    for (Part *part : opParts)
      if (Part &op = part->self(); !op.listsOperands && !op.ops.empty())
        sketch.setOperands(op, operandsFor(op, {}, {}));
    sketch.settle();
  }

private:
  /// Where a node stands.
  struct Frame {
    /// Under an op that looks through broadcasts.
    bool isFormula = false;
    bool isAnyPrecision = false;
  };

  Part &fresh(const Syntax &node, Frame frame) {
    Part &part = sketch.add();
    apply(node, part, frame);
    return part;
  }

  /// Says that `given` matches `node`.
  void apply(const Syntax &node, Part &given, Frame frame) {
    Part &part = given.self();
    if (llvm::is_contained(part.mentions, &node))
      return;
    part.mentions.push_back(&node);
    noteFreedom(node);
    if (node.sort == Sort::Clause && !anyNode(node, [](const Syntax &each) {
          return hasLabel(each, {"m_Operands"});
        }))
      return addClause(part, node);
    switch (node.kind) {
    case Kind::Capture:
      return applyName(node, part);
    case Kind::AllOf:
      // Names first, so that a pattern which is named twice is unfolded once.
      for (const bool names : {true, false})
        for (int i = 0; i < node.arity; ++i)
          if (names == (node[i].kind == Kind::Capture))
            apply(node[i], part, frame);
      return;
    case Kind::AnyOf: {
      const std::size_t index = chooseAlternative(node);
      sketch.alternatives.emplace(&node, index);
      return apply(*node.children[index], part, frame);
    }
    case Kind::Op:
      return applyOp(node, part, frame);
    case Kind::List:
      if (!hasLabel(node, {"m_Operands"}))
        return addClause(part, node);
      return applyOperands(node, part, frame);
    case Kind::Elementwise:
    case Kind::Spread:
      return apply(node[0], part,
                   {true, frame.isAnyPrecision || node.info->inAnyPrecision});
    case Kind::Factor:
    case Kind::Exclusive:
      return apply(node[0], part, frame);
    case Kind::Beside:
      return sketch.roots.push_back(&fresh(node[0], {}));
    case Kind::Through:
      return applyThrough(node, part, frame);
    case Kind::Regroup:
      return applyRegrouped(node, part, frame);
    case Kind::Unpack:
      return applyUnpacked(node, part, frame);
    case Kind::Project:
      return applyProjection(node, part, frame);
    case Kind::Relation:
      part.isConstant = true;
      part.related = &sketch.named(node[0].name());
      part.related->isConstant = true;
      return;
    default:
      return applyTest(node, part);
    }
  }

  std::size_t chooseAlternative(const Syntax &node) {
    if (aim && aim->first == &node)
      return aim->second;
    for (int i = 0; aim && i < node.arity; ++i)
      if (anyNode(node[i],
                  [&](const Syntax &each) { return &each == aim->first; }))
        return i;
    return choices.choose(node.arity);
  }

  void noteFreedom(const Syntax &node) {
    const FreedomRow row = freedomOf(node);
    if (row.freedom == Freedom::Sampled)
      sketch.coverage.sampled.insert(row.open);
    if (row.freedom == Freedom::Narrows)
      sketch.coverage.doubts.insert(node.info->label);
  }

  /// For a pattern that is left to the matcher, with all that is under it.
  void noteInside(const Syntax &node) {
    anyNode(node, [&](const Syntax &part) {
      noteFreedom(part);
      return false;
    });
  }

  void addClause(Part &part, const Syntax &clause) {
    part.self().clauses.push_back(&clause);
    noteInside(clause);
  }

  void applyName(const Syntax &name, Part &part) {
    part.isConstant |= name.sort == Sort::Constant;
    sketch.merge(sketch.named(name.name()), part);
  }

  void applyTest(const Syntax &node, Part &part) {
    noteInside(node);
    if (node.kind == Kind::Unless) {
      // An instance has as little as it can, so only a double negation misses.
      if (anyNode(node[0], [](const Syntax &each) {
            return each.kind == Kind::Unless || hasLabel(each, {"m_Uses"}) ||
                   isLambda(each) ||
                   (each.flags & dagmatch::detail::Narrows &&
                    each.sort == Sort::Value);
          }))
        sketch.coverage.doubts.insert("m_Unless");
      sketch.keepsOpsApart |= anyNode(node, isName);
    } else if (hasLabel(node, {"m_SameAs"})) {
      sketch.merge(sketch.named(node[0].name()), part);
    } else if (hasLabel(node, {"m_About", "m_AtMost"})) {
      const double number = node.info->literal.toDouble();
      makeConstant(part, {number});
      if (hasLabel(node, {"m_AtMost"}))
        part.numbers.push_back(number - std::abs(number) - 1);
    } else if (hasLabel(node, {"m_SizeOf"})) {
      makeConstant(part, {2, 3, 4, 6});
    } else {
      sketch.keepsOpsApart |= hasLabel(node, {"m_Uses"});
      part.isConstant |= node.sort == Sort::Constant;
    }
  }

  static Part &makeConstant(Part &part, std::vector<double> numbers) {
    part.isConstant = true;
    part.numbers = std::move(numbers);
    return part;
  }

  void applyProjection(const Syntax &node, Part &part, Frame frame) {
    if (node.info->inner == Sort::Type) {
      noteInside(node);
      return noteType(node, part);
    }
    Part *owner = &part;
    if (hasLabel(node, {"m_ConstantAttr"}))
      part.isConstant = true;
    else if (!hasLabel(node, {"m_Result", "m_AnyResult"}) ||
             node.info->index > 1)
      return giveUp(node);
    else if (node.info->index < 0 ? choices.choose(2) : node.info->index)
      owner = part.secondOf ? part.secondOf : (part.secondOf = &sketch.add());
    for (int i = 0; i < node.arity; ++i)
      apply(node[i], *owner, frame);
  }

  void noteType(const Syntax &node, Part &part, bool isElement = false) {
    if (node.kind == Kind::Capture && node.sort == Sort::Type)
      sketch.typeNames.emplace(node.name(), &part);
    if (isElement && catalog.typeTests.contains(&node))
      sketch.typeTests.emplace_back(&part, &node);
    if (node.kind == Kind::AllOf || hasLabel(node, {"ofType", "m_ElementType"}))
      for (int i = 0; i < node.arity; ++i)
        noteType(node[i], part, isElement || hasLabel(node, {"m_ElementType"}));
  }

  void applyOp(const Syntax &op, Part &part, Frame frame) {
    if (catalog.holdsConstant(op)) {
      part.isConstant = true;
      for (int i = 0; i < op.arity; ++i) {
        addClause(part, op[i]);
        if (op[i].info->text == llvm::StringRef("value"))
          part.mentions.insert(part.mentions.end(), op[i].children,
                               op[i].children + op[i].arity);
      }
      return;
    }
    part.ops.push_back(&op);
    opParts.push_back(&part);
    for (int i = 0; i < op.arity; ++i)
      if (op[i].sort == Sort::Clause)
        apply(op[i], part, frame);
    if (op.values + op.ranges > 0)
      applyOperands(op, part, frame);
  }

  void applyOperands(const Syntax &list, Part &part, Frame frame) {
    std::vector<const Syntax *> children;
    for (int i = 0; i < list.arity; ++i)
      if (list[i].sort != Sort::Clause)
        children.push_back(&list[i]);
    if (!(list.flags & dagmatch::detail::PerElement) && list.kind == Kind::Op)
      frame = {};
    std::vector<Part *> operands;
    if (list.ranges > 0)
      operands = operandsFor(part.self(), children, frame);
    else
      for (const Syntax *child : children)
        operands.push_back(&operand(*child, frame));
    // Only the pattern says that these commute, and it may be mistaken.
    if (list.flags & ~list.info->flags & dagmatch::detail::Commutative)
      shuffle(operands);
    sketch.setOperands(part, operands);
  }

  /// A range, or else the whole list, is as many free values as the op takes.
  std::vector<Part *> operandsFor(Part &part,
                                  llvm::ArrayRef<const Syntax *> children,
                                  Frame frame) {
    const auto isRange = [](const Syntax *child) {
      return child->sort == Sort::Values;
    };
    const auto *range = llvm::find_if(children, isRange);
    const std::size_t fixed =
        children.size() - llvm::count_if(children, isRange);
    std::vector<std::size_t> arities;
    if (!part.ops.empty())
      arities = catalog.aritiesOf(*part.ops[0]);
    std::erase_if(arities, [&](std::size_t arity) { return arity < fixed; });
    if (arities.empty() && range != children.end())
      giveUp(**range);
    if (arities.size() > 3)
      sketch.coverage.bounds.insert("up to 4 operands in a list");
    const std::size_t count = arities.empty() ? fixed : choices.pick(arities);
    std::vector<Part *> operands;
    for (const Syntax *child : children.take_front(range - children.begin()))
      operands.push_back(&operand(*child, frame));
    for (std::size_t i = fixed; i < count; ++i)
      operands.push_back(&sketch.add());
    for (; range != children.end(); ++range)
      if (isRange(*range))
        noteInside(**range);
      else
        operands.push_back(&operand(**range, frame));
    return operands;
  }

  /// In any precision, one operand is converted there and back, or all names
  /// are converted once.
  Part &operand(const Syntax &node, Frame frame) {
    Part &inner = fresh(node, frame);
    if (!frame.isAnyPrecision)
      return inner;
    if (!detour)
      detour = static_cast<Detour>(choices.choose(3));
    if (detour == Detour::AtNames && node.kind == Kind::Capture)
      return makeOp(sketch.add(), anyOp<m_Convert>, {&inner});
    if (detour != Detour::Once || choices.choose(2))
      return inner;
    detour = Detour::None;
    return makeOp(sketch.add(), anyOp<m_Convert>,
                  {&makeOp(sketch.add(), anyOp<m_Convert>, {&inner})});
  }

  Part &makeOp(Part &part, const Syntax &op, std::vector<Part *> operands) {
    part.self().ops.push_back(&op);
    sketch.setOperands(part, std::move(operands));
    return part.self();
  }

  void shuffle(std::vector<Part *> &list) {
    for (std::size_t i = 0; i < list.size(); ++i)
      std::swap(list[i], list[i + choices.choose(list.size() - i)]);
  }

  void applyThrough(const Syntax &node, Part &part, Frame frame) {
    Part *source = &part;
    for (std::size_t left = choices.choose(3); left > 0; --left) {
      apply(node[0], *source, frame);
      Part &wrapper = source->self();
      if (!wrapper.listsOperands)
        sketch.setOperands(wrapper, operandsFor(wrapper, {}, {}));
      if (wrapper.operands.empty())
        return giveUp(node);
      source = wrapper.operands[0];
    }
    apply(node[1], *source, frame);
  }

  void applyRegrouped(const Syntax &node, Part &part, Frame frame) {
    std::vector<Part *> factors;
    for (int i = 1; i < node.arity; ++i)
      factors.push_back(&operand(node[i], frame));
    shuffle(factors);
    while (factors.size() > 1) {
      const auto pair = factors.begin() + choices.choose(factors.size() - 1);
      Part &product = factors.size() == 2 ? part : sketch.add();
      apply(node[0], product, frame);
      // A count of uses leaves out the top of the tree.
      if (&product == &part)
        std::erase_if(part.self().mentions, [](const Syntax *each) {
          return hasLabel(*each, {"m_Uses"});
        });
      sketch.setOperands(product, {pair[0], pair[1]});
      pair[1] = &product;
      factors.erase(pair);
    }
  }

  /// The combinators of graphs.hpp, each in its plainest spellings.
  void applyUnpacked(const Syntax &node, Part &part, Frame frame) {
    const auto scale = [&](Part &value, bool divides, Part &number) {
      makeOp(part, divides ? anyOp<m_Div> : anyOp<m_Mul>, {&value, &number});
    };
    if (hasLabel(node, {"m_ReduceSum", "m_ReduceMax", "m_ReduceMin"})) {
      const int sign =
          hasLabel(node, {"m_ReduceMin"}) - hasLabel(node, {"m_ReduceMax"});
      makeReduction(part, sign, node[0], frame);
    } else if (hasLabel(node, {"m_Mean"})) {
      Part &sum = makeReduction(sketch.add(), 0, node[0], frame);
      Part &count = makeConstant(sketch.add(), {});
      count.counted = &sum;
      scale(sum, true, count);
    } else if (hasLabel(node, {"m_Times", "m_Scaled"})) {
      const bool divides = choices.choose(2);
      const double factor = node.info->literal.toDouble();
      Part &number = makeConstant(sketch.add(), {});
      if (hasLabel(node, {"m_Times"}))
        number.numbers = {divides ? 1 / factor : factor};
      scale(operand(node[0], frame), divides, number);
    } else if (hasLabel(node, {"m_Computed"})) {
      part.isConstant = true;
    } else if (hasLabel(node, {"m_Reshaped", "m_Unmerged"})) {
      apply(node[0], part, frame);
    } else if (hasLabel(node, {"m_FormulaShape"})) {
      // Any value has one.
    } else if (hasLabel(node, {"m_Along"})) {
      if (catalog.spellings(anyOp<m_BroadcastInDim>).empty() ||
          choices.choose(2))
        return apply(node[0], part, {});
      makeOp(part, anyOp<m_BroadcastInDim>, {&fresh(node[0], {})});
    } else if (hasLabel(node, {"m_DotOf", "m_WeightedSum"})) {
      std::vector operands = {&fresh(node[0], {}), &fresh(node[1], {})};
      std::swap(operands[0], operands[node.info->index]);
      makeOp(part, anyOp<m_DotGeneral>, operands);
    } else {
      giveUp(node);
    }
  }

  /// `sign` is that of its identity.
  Part &makeReduction(Part &part, int sign, const Syntax &of, Frame frame) {
    part.combiner = sign == 0 ? "add" : sign < 0 ? "maximum" : "minimum";
    part.spreads = frame.isFormula;
    Part &start = makeConstant(sketch.add(), {sign ? sign * HUGE_VAL : 0});
    return makeOp(part, anyOp<m_Reduce>, {&operand(of, frame), &start});
  }

  void giveUp(const Syntax &node) {
    sketch.coverage.obstacle =
        node.kind == Kind::Op ? node.name() : node.info->label;
    sketch.isPossible = false;
  }

  Sketch &sketch;
  OpCatalog &catalog;
  Choices &choices;
  std::optional<Alternative> aim;
  std::vector<Part *> opParts;
  enum class Detour : std::uint8_t { None, Once, AtNames };
  std::optional<Detour> detour;
};

} // namespace dagmatch::check::detail
