// The claim that one block may replace another, as a term. The checker
// evaluates it and the prover hands it to a solver.
//
// A program with choices has several behaviours on one input. Each behaviour
// of the replacement must be allowed by some behaviour of the pattern.
#pragma once

#include "dagmatch/check/report.hpp"
#include "dagmatch/detail/check/decide/regrouping.hpp"
#include "dagmatch/detail/check/encode/program.hpp"
#include "dagmatch/detail/check/terms/evaluation.hpp"

#include <llvm/ADT/SetVector.h>

namespace dagmatch::check::detail {

/// How many representable values apart two numbers are, in 64 bits that
/// saturate. The two zeros are none apart.
inline Term distance(Term a, Term b) {
  const auto larger = [](Term x, Term y) { return select(x < y, y, x); };
  if (a.type.isComplex())
    return larger(distance(realOf(a), realOf(b)),
                  distance(imagOf(a), imagOf(b)));
  const auto rankOf = [](Term x) {
    const unsigned width = x.type.width + 2;
    if (!x.type.isFloat())
      return x.resized(width).asSigned();
    const Term magnitude = abs(x).asUnsigned().resized(width).asSigned();
    return select(isNegative(x), -magnitude, magnitude);
  };
  const Term wide = abs(rankOf(a) - rankOf(b))
                        .asUnsigned()
                        .resized(std::max(a.type.width + 2, 64U));
  const Term apart = wide.resized(64), unbounded = apart.like(-1);
  Term isBounded = apart.resized(wide.type.width) == wide;
  if (a.type.isFloat())
    isBounded = isBounded && isFinite(a) && isFinite(b);
  return select(isSame(a, b), apart.like(0),
                select(isBounded, apart, unbounded));
}

/// Two blocks with the same arguments, and what is known of them.
struct BlockPair {
  mlir::Block &before, &after;
  llvm::ArrayRef<std::string> argumentNames = {};
  /// Whether to tell by how much results differ, and not only that they do.
  bool measuresError = false;
  /// On the values of `before`.
  Precondition precondition = nullptr;
  Symbols symbols = Symbols();
  unsigned indexWidth = 64;
  /// Only whether the replacement is defined where the pattern is.
  bool asksOnlyDefinedness = false;
  /// What to compare if the pattern's floats may be regrouped.
  enum class Regrouping : std::uint8_t {
    /// All inputs, in the order written.
    AsWritten,
    /// The inputs on which nothing rounds.
    WhereExact,
    /// Also those on which the replacement would not round in a wider float.
    WhereExactOrWide
  };
  Regrouping regrouping = Regrouping::WhereExactOrWide;
};

inline bool hasIndex(mlir::Block &block) {
  const auto isIndex = [](mlir::Type type) {
    return mlir::getElementTypeOrSelf(type).isIndex();
  };
  return llvm::any_of(block.getArgumentTypes(), isIndex) ||
         llvm::any_of(block, [&](mlir::Operation &op) {
           return llvm::any_of(op.getResultTypes(), isIndex);
         });
}

/// `blocks` on each target that could tell them apart.
inline std::vector<BlockPair> onEachTarget(const BlockPair &blocks) {
  std::vector<BlockPair> all = {blocks};
  if (hasIndex(blocks.before) || hasIndex(blocks.after))
    all.emplace_back(blocks).indexWidth = 32;
  return all;
}

class Refinement {
public:
  Refinement(Graph &graph, const BlockPair &blocks, const Semantics &semantics)
      : names(blocks.argumentNames), measuresError(blocks.measuresError),
        asksOnlyDefinedness(blocks.asksOnlyDefinedness),
        indexWidth(blocks.indexWidth) {
    if (!declareInputs(graph, blocks, semantics))
      return;
    before = Encoder(graph, semantics, blocks.symbols, indexWidth, true)
                 .encode(blocks.before, arguments, blocks.precondition);
    after = Encoder(graph, semantics, blocks.symbols, indexWidth, false)
                .encode(blocks.after, arguments);
    verdict = findObstacle(blocks);
    if (!verdict)
      state(blocks.regrouping);
  }

  /// Of two programs whose `inputs` the caller lists, and that `describe` tells
  /// apart. Floats must agree as they are written.
  Refinement(Program first, Program second,
             std::function<std::string()> describe)
      : before(std::move(first)), after(std::move(second)),
        describe(std::move(describe)) {
    state(BlockPair::Regrouping::AsWritten);
  }

  /// Set if no input need be looked at, or none can be.
  std::optional<Finding> verdict;
  Program before, after;

  /// One for each element of each argument. Unless some op moves elements, one
  /// element stands for all of its tensor.
  struct Input {
    ElementType type;
    Node *bits, *poison;
  };
  std::vector<Input> inputs;
  bool hasWholeTensors = false, hasPoison = false;

  /// Zero where the pattern's behaviour allows the replacement's. Elsewhere it
  /// is 1 more than the error, or just 1 if errors are not measured.
  Term gap;
  /// Whether the pattern rounds, in an order that it leaves open.
  bool mayRegroup = false;

  /// Equal for claims that are the same, in any graph.
  std::string fingerprint() const {
    return verdict ? verdict->detail
                   : fingerprintOf({gap.node, isSpecified.node});
  }

  void assign(llvm::ArrayRef<Element> values) {
    for (auto [input, value] : llvm::zip_equal(inputs, values)) {
      input.bits->bits = value.bits;
      if (hasPoison)
        input.poison->bits = value.state == poison;
    }
  }

  struct Measure {
    std::uint64_t gap = 0;
    /// The pattern asks something of the replacement on this input.
    bool isSpecified = false;
    /// Not all behaviours of the replacement were tried.
    bool isPartial = false;
    /// The pattern has too many behaviours to tell whether one allows it.
    bool isUndecided = false;
  };

  /// On the inputs as assigned. `onAllowed` is called while the nodes hold a
  /// pair of behaviours whose gap is at most `tolerance`.
  Measure measure(std::uint64_t tolerance = 0,
                  llvm::function_ref<void()> onAllowed = nullptr) {
    constexpr unsigned maxOfReplacement = 256, maxOfPattern = 1 << 14;
    Measure worst;
    unsigned tried = 0;
    ofReplacement->first();
    do {
      std::uint64_t least = UINT64_MAX;
      unsigned steps = 0;
      ofPattern->first();
      worst.isSpecified |= isSpecified.node->bits.isOne();
      do {
        least = std::min(least, gap.node->bits.getZExtValue());
        worst.isUndecided = ++steps > maxOfPattern;
      } while (least > tolerance && !worst.isUndecided && ofPattern->next());
      if (worst.isUndecided)
        break;
      if (least <= tolerance && onAllowed)
        onAllowed();
      worst.gap = std::max(worst.gap, least);
      worst.isPartial = ++tried > maxOfReplacement;
    } while (!worst.isPartial && ofReplacement->next());
    return worst;
  }

  std::vector<Node *> choicesOfPattern() const { return ofPattern->choices(); }

  /// For the inputs as assigned, whose gap is `found`.
  Finding counterexample(std::uint64_t found) const {
    if (describe)
      return {.outcome = Outcome::Counterexample, .detail = describe()};
    std::vector<std::string> parts;
    for (auto [i, argument] : llvm::enumerate(arguments)) {
      Evaluation(termsOf(argument)).first();
      parts.push_back(
          (i < names.size() ? names[i] : "%arg" + std::to_string(i)) + " = " +
          print(argument));
    }
    return {.outcome = Outcome::Counterexample,
            .detail =
                (indexWidth == 32 ? "with an index of 32 bits and " : "with ") +
                (parts.empty() ? "no inputs" : llvm::join(parts, ", ")) +
                " the pattern gives " + behaviours(before) +
                " and the replacement " + behaviours(after),
            .error = found == UINT64_MAX ? Finding::unbounded : found - 1};
  }

  /// The first few things that `program` may give on the inputs as assigned.
  static std::string behaviours(const Program &program) {
    std::vector<std::string> seen;
    Evaluation evaluation(termsOf(program));
    evaluation.first();
    unsigned steps = 0;
    do {
      std::vector<std::string> outputs;
      for (const Tensor &output : program.outputs)
        outputs.push_back(print(output));
      const std::string text = program.undefined.node->bits.isOne()
                                   ? "undefined"
                                   : llvm::join(outputs, " and ");
      if (!llvm::is_contained(seen, text))
        seen.push_back(text);
    } while (seen.size() < 4 && ++steps < 4096 && evaluation.next());
    return llvm::join(seen, " or ");
  }

private:
  static std::vector<Term> termsOf(const Tensor &tensor) {
    std::vector<Term> terms;
    for (const Lane &lane : tensor.lanes)
      terms.insert(terms.end(), {lane.value, lane.poison});
    return terms;
  }
  static std::vector<Term> termsOf(const Program &program) {
    std::vector<Term> terms = {program.undefined};
    for (const Tensor &output : program.outputs)
      llvm::append_range(terms, termsOf(output));
    return terms;
  }

  static std::string print(const Tensor &tensor) {
    return print(tensor.lanes, tensor.shape);
  }
  static std::string print(Lanes lanes, ShapeRef shape) {
    if (lanes.size() == 1)
      return lanes[0].poison.node->bits.isOne()
                 ? "poison"
                 : toString(lanes[0].value.value());
    std::vector<std::string> rows;
    for (const std::size_t size = sizeOf(shape.drop_front()); !lanes.empty();
         lanes = lanes.drop_front(size))
      rows.push_back(print(lanes.take_front(size), shape.drop_front()));
    return "[" + llvm::join(rows, ", ") + "]";
  }

  bool declareInputs(Graph &graph, const BlockPair &blocks,
                     const Semantics &semantics) {
    for (mlir::Block *block : {&blocks.before, &blocks.after})
      for (mlir::Operation &op : llvm::drop_end(*block)) {
        const OpTraits &traits =
            semantics.traitsOf(op.getName().getStringRef());
        const auto dense =
            op.getNumOperands()
                ? nullptr
                : findAttr<mlir::DenseElementsAttr>(&op, valueNameOf(&op));
        hasWholeTensors |=
            traits.shape.compute || blocks.symbols.lookup(&op).size() > 1 ||
            (dense && !dense.isSplat() && !blocks.symbols.contains(&op));
        hasPoison |= traits.hasPoison && block == &blocks.before;
      }
    for (mlir::Type type : blocks.before.getArgumentTypes()) {
      const std::optional<ElementType> element =
          ElementType::of(type, indexWidth);
      const std::optional<Shape> shape = shapeOf(type);
      if (!element || !shape ||
          (hasWholeTensors && sizeOf(*shape) > maxElements)) {
        verdict =
            Finding{.outcome = Outcome::CannotCheck,
                    .detail = "no semantics for the type " + printed(type)};
        return false;
      }
      Tensor &argument = arguments.emplace_back(Tensor{*shape, {}});
      for (std::int64_t left = hasWholeTensors ? sizeOf(*shape) : 1; left > 0;
           --left) {
        const Term bits = Term::variable(graph, element->width);
        const Term isPoison =
            hasPoison ? Term::variable(graph, 1) : bits.truth(false);
        inputs.push_back({*element, bits.node, isPoison.node});
        argument.lanes.push_back({bits.as(*element), isPoison});
      }
    }
    return true;
  }

  std::optional<Finding> findObstacle(const BlockPair &blocks) const {
    const auto found = [](Outcome outcome, const std::string &detail) {
      return Finding{
          .outcome = outcome,
          .programs = 1,
          .detail = detail,
          .error = outcome == Outcome::Counterexample ? Finding::unbounded : 0};
    };
    // Not every instance that is built is valid.
    if (before.isIllFormed)
      return Finding();
    // Nor is one known to be, if it has an op with no semantics.
    if (!before.problem.empty())
      return found(Outcome::CannotCheck, before.problem);
    if (after.isIllFormed)
      return found(Outcome::Invalid,
                   "the replacement is ill-formed: " + after.problem);
    if (!after.problem.empty())
      return found(Outcome::CannotCheck, after.problem);
    if (blocks.before.back().getOperandTypes() !=
        blocks.after.back().getOperandTypes())
      return found(Outcome::Invalid, "the replacement has other types");
    if (const unsigned gained =
            after.fastMath & ~before.fastMath & AllowsRewrites)
      return found(Outcome::Counterexample, "the replacement has " +
                                                spellFastMath(gained) +
                                                ", and no matched op does");
    return std::nullopt;
  }

  Term gapBetween(const Lane &was, const Lane &is) const {
    Term agrees = isSame(was.value, is.value);
    if (before.approximates && was.value.type.isFloat()) {
      const Term apart = distance(was.value, is.value);
      agrees = agrees || (apart <= apart.like(approximationUlps) &&
                          isNegative(was.value) == isNegative(is.value));
    }
    const Term isDefined = implies(after.undefined, before.undefined) &&
                           implies(is.poison, was.poison);
    if (asksOnlyDefinedness)
      return !isDefined;
    const Term isAllowed = isDefined && (was.poison || agrees);
    if (!measuresError)
      return !isAllowed;
    const Term apart = distance(was.value, is.value),
               unbounded = apart.like(-1);
    return select(isAllowed, apart.like(0),
                  select(isDefined && apart != unbounded, apart + apart.like(1),
                         unbounded));
  }

  void state(BlockPair::Regrouping regrouping) {
    using enum BlockPair::Regrouping;
    const Term isDefined = !before.undefined, always = isDefined.truth(true);
    Term isPatternExact = always, areBothExact = always;
    if (before.regroups ||
        (before.reassociating > 1 && before.reassociating == before.rounding)) {
      isPatternExact = isExactThroughout(termsOf(before));
      areBothExact = isPatternExact && isExactThroughout(termsOf(after));
      mayRegroup = !areBothExact.isConstant();
    }
    if (regrouping == AsWritten || !mayRegroup)
      areBothExact = always;
    const Term none = isDefined.truth(false).resized(measuresError ? 64 : 1);
    Term isAnyDefined = isDefined.truth(false), isOther = isAnyDefined;
    gap = none;
    for (auto [was, is] : llvm::zip_equal(before.outputs, after.outputs))
      for (std::size_t i = 0; i < std::max(was.lanes.size(), is.lanes.size()) &&
                              sizeOf(was.shape) > 0;
           ++i) {
        const Lane &old = was.lane(i), &now = is.lane(i);
        const Term here = gapBetween(old, now);
        gap = measuresError ? select(gap < here, here, gap) : gap || here;
        isAnyDefined = isAnyDefined || !old.poison;
        if (mayRegroup && regrouping == WhereExactOrWide && !measuresError &&
            !asksOnlyDefinedness && old.value.type.isFloat() &&
            old.value.node != now.value.node)
          isOther =
              isOther || (!old.poison && isOtherReal(old.value, now.value));
      }
    gap = select(
        isDefined && areBothExact, gap,
        (isDefined && isPatternExact && isOther).resized(none.type.width));
    isSpecified = isDefined && areBothExact && isAnyDefined;

    // Only the choices of the replacement need be made first.
    std::vector<Term> choices;
    for (Node *choice : Evaluation(termsOf(after)).choices())
      choices.push_back({gap.graph, choice, truthType});
    ofReplacement.emplace(choices);
    ofPattern.emplace(llvm::ArrayRef({gap, isSpecified}), &*ofReplacement);
  }

  llvm::ArrayRef<std::string> names;
  std::function<std::string()> describe;
  bool measuresError = false, asksOnlyDefinedness = false;
  unsigned indexWidth = 64;
  std::vector<Tensor> arguments;
  Term isSpecified;
  std::optional<Evaluation> ofReplacement, ofPattern;
};

} // namespace dagmatch::check::detail
