// The ops of two functions that only compute: by their semantics, or else as
// uninterpreted functions. Those of the first function come first.
#pragma once

#include "dagmatch/detail/check/validate/op_kind.hpp"
#include "dagmatch/detail/check/validate/unknowns.hpp"

namespace dagmatch::check::detail {

class Computations {
public:
  Computations(Unknowns &unknowns, const Semantics &semantics)
      : unknowns(unknowns), semantics(semantics), graph(unknowns.graph),
        modelling(unknowns.modelling) {}

  /// The results of `op`, and where it is undefined. It runs where `path`
  /// holds. Nothing if it does more than compute, or has regions and no
  /// semantics.
  std::optional<Program> apply(mlir::Operation *op, const Tensors &operands,
                               Term path) {
    if (!onlyComputes(op, semantics))
      return std::nullopt;
    if (op->getNumRegions() > 0)
      return bySemantics(op, operands);
    // The second function's copy of an op makes the choices of the first's.
    const Call call = {kindOf(op), nodesOf(operands)};
    std::deque<Program> &copies = unpaired[call];
    if (isSecond && !copies.empty()) {
      Program copy = std::move(copies.front());
      copies.pop_front();
      return copy;
    }
    std::optional<Program> known = bySemantics(op, operands);
    if (!known)
      return uninterpreted(op, call, operands, path);
    if (!isSecond)
      copies.push_back(*known);
    return known;
  }

  bool isSecond = false;
  /// The first function has a function such as `sin` of a constant.
  bool foldsLibm = false;

private:
  using Call = std::pair<OpKind, std::vector<Node *>>;

  struct Use {
    Tensors operands, results;
    /// Where the first function runs it.
    Term path;
  };

  std::optional<Program> bySemantics(mlir::Operation *op,
                                     const Tensors &operands) {
    const auto isNumeric = [&](mlir::Type type) {
      return unknowns.shapeFor(type).has_value();
    };
    if (!llvm::all_of(op->getOperandTypes(), isNumeric) ||
        !llvm::all_of(op->getResultTypes(), isNumeric))
      return std::nullopt;
    if (nameOf(op) == "ub.poison")
      return poisonOf(op->getResult(0).getType());
    const bool movesElements =
        semantics.traitsOf(nameOf(op)).shape.compute ||
        semantics.roleOf(nameOf(op)) == Semantics::Role::Reshape;
    if (!semantics.defines(nameOf(op)) ||
        (movesElements && llvm::any_of(operands, [&](const Tensor &x) {
           return standsForMany(x);
         })))
      return std::nullopt;

    const std::size_t approximations = graph.approximations;
    Program program =
        Encoder(graph, semantics, Symbols(), modelling.indexWidth, !isSecond)
            .encode(op, operands);
    const auto isSpeltOut = [](const Tensor &x) { return x.lanes.size() > 1; };
    if (!program.problem.empty() || (!modelling.hasWholeTensors &&
                                     llvm::any_of(program.outputs, isSpeltOut)))
      return std::nullopt;
    if (graph.approximations > approximations && !isSecond)
      for (Tensor &result : program.outputs)
        for (Lane &lane : result.lanes)
          lane.value = asAnyLibmGives(lane.value);
    return program;
  }

  bool standsForMany(const Tensor &x) const {
    return !modelling.hasWholeTensors && sizeOf(x.shape) > 1;
  }

  Program poisonOf(mlir::Type type) const {
    const Term zero = Term::constant(
        graph, fromDouble(*ElementType::of(type, modelling.indexWidth), 0));
    Program program;
    program.outputs = {{*unknowns.shapeFor(type), {{zero, zero.truth(true)}}}};
    program.undefined = zero.truth(false);
    return program;
  }

  /// A folder calls the host's libm, which may be off by a few last places.
  Term asAnyLibmGives(Term value) {
    constexpr int mostUlps = 3;
    if (!value.isConstant() || !value.type.isFloat() ||
        !value.node->asFloat().isFiniteNonZero())
      return value;
    foldsLibm = true;
    const llvm::APFloat exact = value.node->asFloat();
    Term isOpen = value.truth(modelling.allowsOtherLibm);
    for (const bool isDown : {false, true}) {
      llvm::APFloat near = exact;
      for (int ulps = 0; ulps < mostUlps; ++ulps) {
        near.next(isDown);
        const Term isTaken = choose(isOpen);
        value = select(isTaken, value.like(near.bitcastToAPInt()), value);
        isOpen = isOpen && !isTaken;
      }
    }
    return value;
  }

  /// It gives what an earlier use did on the same operands, and else anything.
  Program uninterpreted(mlir::Operation *op, const Call &call,
                        const Tensors &operands, Term path) {
    constexpr std::size_t mostCompared = 32;
    const std::string name = quotedName(op);
    std::vector<Use> &earlier = uses[call.first];
    const auto [same, isNew] = useOn.try_emplace(call, earlier.size());
    const llvm::ArrayRef<Use> compared =
        isNew ? llvm::ArrayRef(earlier).take_back(mostCompared)
              : earlier[same->second];

    Program program;
    for (const mlir::Type type : op->getResultTypes())
      program.outputs.push_back(unknowns.value(type, name, Origin::Opaque));
    Term isRunAnyway = path.truth(!isSecond || mlir::isSpeculatable(op));
    for (const Use &use : llvm::reverse(compared)) {
      const Term isAlike =
          isNew ? areAlike(use.operands, operands) : path.truth(true);
      for (auto [result, old] : llvm::zip_equal(program.outputs, use.results))
        result = select(isAlike, old, result);
      isRunAnyway = isRunAnyway || (isAlike && implies(path, use.path));
    }
    program.undefined = !isRunAnyway && unknowns.truth(name, Origin::Opaque);

    const Term ownPath = isSecond ? path.truth(false) : path;
    if (isNew)
      earlier.push_back({operands, program.outputs, ownPath});
    else
      earlier[same->second].path = earlier[same->second].path || ownPath;
    return program;
  }

  /// In the second function, a value may stand where the first had poison.
  Term areAlike(const Tensors &earlier, const Tensors &now) const {
    Term all = Term::constant(graph, true);
    for (auto [was, is] : llvm::zip_equal(earlier, now)) {
      if (standsForMany(was) && nodesOf(was) != nodesOf(is))
        return all.truth(false);
      for (std::size_t i = 0; i < std::max(was.lanes.size(), is.lanes.size());
           ++i) {
        const Lane &a = was.lane(i), &b = is.lane(i);
        all = all && select(a.poison, b.poison || all.truth(isSecond),
                            !b.poison && isSame(a.value, b.value));
      }
    }
    return all;
  }

  Unknowns &unknowns;
  const Semantics &semantics;
  Graph &graph;
  const Modelling &modelling;
  std::map<Call, std::deque<Program>> unpaired;
  std::map<OpKind, std::vector<Use>> uses;
  std::map<Call, std::size_t> useOn;
};

} // namespace dagmatch::check::detail
