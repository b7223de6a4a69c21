// Looks for an input on which a rewritten block differs from the original.
#pragma once

#include "dagmatch/detail/check/build/inputs.hpp"
#include "dagmatch/detail/check/build/landmarks.hpp"
#include "dagmatch/detail/check/decide/refinement.hpp"

namespace dagmatch::check::detail {

struct Sampling {
  /// Inputs for a program that has too many to try them all.
  std::uint64_t samples = 4096;
  std::uint64_t seed = 1;
  /// Samples also where trying all inputs is possible, but takes longer.
  bool always = false;
  /// Leaves out the landmarks that the programs' own constants do not give.
  bool isBrief = false;
};

class Comparison {
public:
  Comparison(Refinement &claim, LandmarkCache &landmarks,
             Sampling sampling = {})
      : claim(claim), landmarks(landmarks), sampling(sampling),
        random(sampling.seed) {
    for (const Refinement::Input &input : claim.inputs)
      types.push_back(input.type);
  }

  Finding run() {
    if (claim.verdict)
      return *claim.verdict;
    const auto counted = [&](llvm::ArrayRef<Element> inputs) {
      return visit(inputs, /*counts=*/true);
    };
    const bool isSmall =
        totalWidth(types) <= (claim.hasWholeTensors ? 8 : exhaustiveBits) &&
        !sampling.always;
    finding.outcome = isSmall ? Outcome::Exhaustive : Outcome::Sampled;
    if (isSmall) {
      forAllInputs(types, counted);
    } else if (claim.hasWholeTensors) {
      sampleTensors();
    } else {
      forSampledInputs(types, sampling.samples, sampling.seed, counted);
      sweepLandmarks();
    }
    if (claim.hasPoison)
      tryPoison(isSmall);
    if (isDone && claim.gap.type.isBool())
      preferPlainInputs();
    // A program that is nowhere defined is evidence of nothing.
    if (!isEverSpecified && finding.outcome < Outcome::CannotCheck)
      return {};
    return finding;
  }

  /// A counterexample that can be worked out by hand, if there is one.
  std::optional<Finding> findPlain() {
    preferPlainInputs();
    return worst ? std::optional(finding) : std::nullopt;
  }

  /// How many inputs were evaluated.
  std::uint64_t spent = 0;

private:
  bool visit(llvm::ArrayRef<Element> inputs, bool counts = false) {
    if (isDone)
      return false;
    claim.assign(inputs);
    const Refinement::Measure measure = claim.measure();
    ++spent;
    finding.inputs += counts && measure.isSpecified;
    isEverSpecified |= measure.isSpecified;
    if (measure.gap > worst) {
      worst = measure.gap;
      const Finding found = claim.counterexample(worst);
      finding.outcome = found.outcome;
      finding.detail = found.detail;
      finding.error = found.error;
      // An error that is measured can still grow.
      isDone = claim.gap.type.isBool() || found.error == Finding::unbounded;
    }
    if (measure.isPartial)
      finding.merge({.outcome = Outcome::Sampled});
    // An error that is measured counts for a rule, so it must not hide this.
    if (measure.isUndecided && !isDone) {
      finding.outcome = Outcome::CannotCheck;
      finding.detail = "the pattern has too many behaviours on one input";
      isDone = true;
    }
    return !isDone;
  }

  void preferPlainInputs() {
    isDone = false;
    worst = 0;
    if (!claim.hasWholeTensors)
      forPlainInputs(
          types, [&](llvm::ArrayRef<Element> inputs) { return visit(inputs); });
  }

  template <class List>
  const Element &anyOf(const List &values) {
    return values[random() % values.size()];
  }

  /// Distinct numbers show a misplaced element, small ones keep sums exact, and
  /// only among zeros does the sign of a zero show.
  void sampleTensors() {
    std::vector<Element> edges;
    const auto element = [&](std::uint64_t n, std::size_t i) {
      const ElementType type = types[i];
      if (edges.empty() || edges[0].type != type)
        edges = edgeValues(type);
      if (n % 4 == 3 || type.isComplex())
        return anyOf(edges);
      if (n % 8 == 2)
        return fromDouble(type, random() % 2 ? 0.0 : -0.0);
      return fromDouble(type, n == 0 ? static_cast<double>(i + 1)
                                     : static_cast<double>(random() % 7) - 3);
    };
    std::vector<Element> tuple(types.size(), poison);
    for (std::uint64_t n = 0;
         n < std::max<std::uint64_t>(sampling.samples / 256, 4); ++n) {
      for (std::size_t i = 0; i < types.size(); ++i)
        tuple[i] = element(n, i);
      visit(tuple, /*counts=*/true);
    }
    // A sum is -0.0 only if all its terms are, which chance rarely gives.
    for (std::size_t i = 0; i < types.size(); ++i)
      tuple[i] = types[i].isFloat() ? fromDouble(types[i], -0.0) : tuple[i];
    visit(tuple);
  }

  /// Gives each input each landmark, beside itself and beside other values.
  /// Those from the rule's own constants are also combined with each other.
  void sweepLandmarks() {
    std::vector<Element> constants = claim.before.constants;
    for (const Element &constant : claim.after.constants)
      if (llvm::none_of(constants, [&](const Element &known) {
            return known.type == constant.type && known.bits == constant.bits;
          }))
        constants.push_back(constant);
    std::vector<std::vector<Element>> own, edges;
    for (ElementType type : types) {
      own.push_back(Landmarks::near(constants, type));
      edges.push_back(edgeValues(type));
    }

    std::vector<Element> tuple(types.size(), poison);
    const auto sweep = [&](std::size_t position, const Element &value,
                           bool repeats) {
      for (auto [i, type] : llvm::enumerate(types))
        tuple[i] = i == position || (repeats && type == value.type)
                       ? value
                       : anyOf(edges[i]);
      visit(tuple);
    };
    for (std::size_t i = 0; i < types.size() && !claim.gap.isConstant(); ++i) {
      for (const Element &value : own[i])
        for (std::size_t n = 0; n < (types.size() > 1 ? 4 : 1); ++n)
          sweep(i, value, n == 1);
      for (const Element &value : sampling.isBrief ? llvm::ArrayRef<Element>()
                                                   : landmarks.of(types[i])) {
        sweep(i, value, false);
        if (i == 0 && types.size() > 1)
          sweep(i, value, true);
      }
    }
    if (types.size() > 1 &&
        llvm::none_of(own, std::mem_fn(&std::vector<Element>::empty)))
      forCombinations(
          own, sampling.samples,
          [&](llvm::ArrayRef<Element> inputs) { return visit(inputs); });
  }

  /// Makes each set of a few inputs poison, or each single one of many.
  void tryPoison(bool isSmall) {
    const bool isFew = types.size() <= 4;
    if (!isFew && finding.outcome == Outcome::Exhaustive)
      finding.outcome = Outcome::Sampled;
    for (std::size_t set = 1;
         set < (isFew ? 1U << types.size() : types.size() + 1); ++set) {
      const auto isPoison = [&](std::size_t i) {
        return isFew ? set >> i & 1 : i + 1 == set;
      };
      std::vector<ElementType> others;
      for (auto [i, type] : llvm::enumerate(types))
        if (!isPoison(i))
          others.push_back(type);
      const auto complete = [&](llvm::ArrayRef<Element> values) {
        std::vector<Element> tuple;
        for (auto [i, type] : llvm::enumerate(types)) {
          tuple.push_back(isPoison(i) ? fromDouble(type, 0) : values.front());
          tuple.back().state = isPoison(i) ? poison : Element::State::Defined;
          values = values.drop_front(!isPoison(i));
        }
        return visit(tuple);
      };
      if (isSmall || totalWidth(others) <= 4)
        forAllInputs(others, complete);
      else
        forSampledInputs(others, sampling.isBrief ? 8 : 128, sampling.seed,
                         complete);
    }
  }

  Refinement &claim;
  LandmarkCache &landmarks;
  Sampling sampling;
  Random random;
  std::vector<ElementType> types;
  Finding finding{.programs = 1};
  std::uint64_t worst = 0;
  bool isDone = false, isEverSpecified = false;
};

} // namespace dagmatch::check::detail
