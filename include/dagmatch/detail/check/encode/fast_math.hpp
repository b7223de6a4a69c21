// What LLVM's fast-math flags mean here. `nnan`, `ninf` and `nsz` change what
// an op may give. The other four allow rewrites, so they widen what a pattern
// may give, and a replacement may only inherit them.
#pragma once

#include "dagmatch/check/semantics.hpp"
#include "dagmatch/detail/support/flag_words.hpp"

#include <array>

namespace dagmatch::check::detail {

using dagmatch::detail::fastMathWords, dagmatch::detail::spellFlags,
    dagmatch::detail::wordsIn;

/// With the numbers of `arith::FastMathFlags`.
enum FastMath : std::uint8_t {
  Reassociates = 1,
  NoNaNs = 2,
  NoInfinities = 4,
  NoSignedZeros = 8,
  Inverts = 16,
  Contracts = 32,
  Approximates = 64,
  AllowsRewrites = Reassociates | Inverts | Contracts | Approximates,
  Fast = 127
};

/// How far `afn` lets a result move, in units in the last place.
inline constexpr unsigned approximationUlps = 8;

inline unsigned fastMathOf(const Signature &signature) {
  const auto flags = findAttr(signature.op, "fastmath");
  return wordsIn(flags ? flags : findAttr(signature.op, "fastmathFlags"),
                 fastMathWords);
}

inline std::string spellFastMath(unsigned flags) {
  return spellFlags(flags, fastMathWords);
}

inline void
varyFastMath(OpTraits &traits,
             const std::string &start = "fastmath = #arith.fastmath") {
  traits.flags.clear();
  for (unsigned flags = 1; flags <= Fast; ++flags)
    traits.flags.push_back("{" + start + "<" + spellFastMath(flags) + ">}");
}

/// Whether `node` is an operation on floats that can round.
inline bool rounds(const Node *node) {
  using enum Primitive;
  return llvm::is_contained({FAdd, FMul, FDiv, Fma}, node->primitive);
}

/// Whether `a`, which `rounds`, is the real number that its operands define, or
/// an infinity or a NaN that no overflow has caused.
inline Term isExact(Term a) {
  const auto [first, second, third] = a.node->operands;
  const auto rounded = [&](llvm::RoundingMode mode) {
    return Term{a.graph, first, a.type}.apply(a.node->primitive, a.type, second,
                                              third, mode);
  };
  return isNaN(a) || rounded(llvm::APFloat::rmTowardPositive) ==
                         rounded(llvm::APFloat::rmTowardNegative);
}

/// The other forms that the flags of an op, and of those that feed it, allow.
class Rewrites {
public:
  /// `strict` is what the op computes from `operands`, its flags aside.
  Rewrites(Term strict, unsigned flags, Lanes operands)
      : strict(strict), flags(flags), operands(operands) {}

  std::vector<Term> list() const {
    using enum Primitive;
    std::vector<Term> forms;
    const Primitive primitive = strict.node->primitive;
    if (primitive == FConvert)
      return withoutRoundTrip();
    if (!rounds(strict.node) || primitive == Fma)
      return forms;
    const Term a = term(strict.node->operands[0]),
               b = term(strict.node->operands[1]);
    if (primitive == FDiv) {
      if (flags & Inverts)
        forms.push_back(a * (a.like(1) / b));
      if (auto parts = split(b, FDiv, Inverts))
        forms.push_back(a * (parts->second / parts->first));
      return forms;
    }
    for (auto [inner, other] : {std::pair(a, b), std::pair(b, a)}) {
      if (auto parts = split(inner, primitive, Reassociates)) {
        const auto [x, y] = *parts;
        forms.push_back(binary(primitive, x, binary(primitive, y, other)));
        forms.push_back(binary(primitive, y, binary(primitive, x, other)));
      }
      if (auto parts = split(inner, FMul, Contracts);
          parts && primitive == FAdd)
        forms.push_back(fusedMultiplyAdd(parts->first, parts->second, other));
      if (auto parts = split(inner, FDiv, Inverts);
          parts && primitive == FMul) {
        forms.push_back(other / (parts->second / parts->first));
        if (parts->first.node == a.like(1).node)
          forms.push_back(other / parts->second);
      }
    }
    return forms;
  }

private:
  Term term(Node *node) const { return {strict.graph, node, strict.type}; }

  /// In MLIR, `contract` also drops a conversion and the one back.
  std::vector<Term> withoutRoundTrip() const {
    const Lane &inner = operands[0];
    if (!(flags & inner.fastMath & Contracts) ||
        inner.strict->primitive != Primitive::FConvert ||
        inner.strict->operands[0]->format != strict.node->format)
      return {};
    return {term(inner.strict->operands[0])};
  }

  /// The operands of `inner`, if it is `primitive` and both ops have `flag`.
  std::optional<std::pair<Term, Term>> split(Term inner, Primitive primitive,
                                             FastMath flag) const {
    for (const Lane &lane : operands) {
      if (!(flags & lane.fastMath & flag) ||
          lane.strict->primitive != primitive)
        continue;
      const Term x = term(lane.strict->operands[0]),
                 y = term(lane.strict->operands[1]);
      if (inner.node == lane.value.node)
        return std::pair(x, y);
      // A subtraction adds the negation.
      if (inner.node == (-lane.value).node)
        return std::pair(-x, primitive == Primitive::FAdd ? -y : y);
    }
    return std::nullopt;
  }

  Term strict;
  unsigned flags;
  Lanes operands;
};

} // namespace dagmatch::check::detail
