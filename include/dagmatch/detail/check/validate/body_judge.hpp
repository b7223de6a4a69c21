// Decides whether one function body refines another. It begins with the
// simplest modelling, and goes on while another could tell more.
#pragma once

#include "dagmatch/detail/check/validate/body_claim.hpp"

namespace dagmatch::check::detail {

class BodyJudge {
public:
  BodyJudge(const Semantics &semantics, const Solver &solver, Oracle &oracle,
            unsigned indexWidth)
      : semantics(semantics), solver(solver), oracle(oracle),
        indexWidth(indexWidth) {}

  Finding decide(mlir::Region &before, mlir::Region &after,
                 bool wantsProofOnly = false) {
    if (!haveSameBlocks(before, after))
      return {.outcome = Outcome::Unknown,
              .detail = "the two differ in their arguments or their blocks"};
    Modelling modelling = modellingOf(before);
    for (;;) {
      BodyClaim claim(before, after, semantics, modelling);
      const Finding finding =
          claim.decide(solver, oracle, landmarks, wantsProofOnly);
      if (finding.outcome == Outcome::Proved)
        return finding;
      if (!modelling.hasWholeTensors && claim.restsOn() == Origin::Opaque &&
          hasTensors(before))
        modelling.hasWholeTensors = true;
      else if (!modelling.allowsOtherLibm && claim.foldsLibm())
        modelling.allowsOtherLibm = true;
      else if (claim.restsOn() == Origin::Return && !wantsProofOnly)
        return refute(before, after, modelling).value_or(finding);
      else
        return finding;
    }
  }

  bool areEvidentlyEqual(mlir::Region &a, mlir::Region &b) const {
    const Modelling plain = modellingOf(a);
    Modelling whole = plain;
    whole.hasWholeTensors = true;
    return haveSameBlocks(a, b) &&
           (BodyClaim(a, b, semantics, plain).isEvident() ||
            BodyClaim(a, b, semantics, whole).isEvident());
  }

  const Semantics &semantics;

private:
  std::optional<Finding> refute(mlir::Region &before, mlir::Region &after,
                                Modelling modelling) {
    modelling.eventsReturn = true;
    const Finding finding =
        BodyClaim(before, after, semantics, modelling)
            .decide(solver, oracle, landmarks, /*wantsProofOnly=*/false);
    return finding.outcome == Outcome::Counterexample ? std::optional(finding)
                                                      : std::nullopt;
  }

  /// No argument is poison if all that computes is of dialects that have none.
  Modelling modellingOf(mlir::Region &body) const {
    bool some = false, all = true;
    body.walk([&](mlir::Operation *op) {
      if (semantics.defines(nameOf(op))) {
        some |= semantics.traitsOf(nameOf(op)).hasPoison;
        all &= semantics.traitsOf(nameOf(op)).hasPoison;
      }
    });
    return {.hasPoison = some || all, .indexWidth = indexWidth};
  }

  static bool hasTensors(mlir::Region &body) {
    const auto isTensor = llvm::IsaPred<mlir::VectorType, mlir::TensorType>;
    bool found = llvm::any_of(body.getArgumentTypes(), isTensor);
    body.walk([&](mlir::Operation *op) {
      found |= llvm::any_of(op->getResultTypes(), isTensor);
    });
    return found;
  }

  const Solver &solver;
  Oracle &oracle;
  unsigned indexWidth;
  LandmarkCache landmarks;
};

} // namespace dagmatch::check::detail
