// Evaluates a replacement expression into a draft, and commits that.
#pragma once

#include "dagmatch/detail/fold/compute.hpp"
#include "dagmatch/detail/replace/build_plan.hpp"
#include "dagmatch/detail/replace/by_meaning.hpp"
#include "dagmatch/detail/replace/effects.hpp"
#include "dagmatch/detail/replace/rewrite_function.hpp"
#include "dagmatch/match/result.hpp"

#include "llvm/Support/SaveAndRestore.h"

#include <string_view>

namespace dagmatch::detail {

/// Calls a function with arguments that are evaluated from left to right, which
/// braces guarantee and parentheses do not.
template <class Result>
struct InOrderCall {
  InOrderCall(const auto &function, const auto &...arguments)
      : result(function(arguments...)) {}
  Result result;
};

constexpr bool standsForValues(const Syntax &node) {
  const Syntax &read = node.kind == Kind::Maybe ? node[0] : node;
  return read.kind == Kind::Capture &&
         (read.sort == Sort::Op ||
          (read.sort == Sort::Constant && !(read.flags & Narrows)));
}

constexpr int countChildren(const Syntax &node, Kind kind) {
  int count = 0;
  for (int i = 0; i < node.arity; ++i)
    count += node[i].kind == kind;
  return count;
}

constexpr bool leavesOut(const Syntax &node) {
  return (node.info->flags & LeavesOut) != 0;
}

constexpr bool needsEpilogue(const Syntax &node) {
  return (node.info->flags & HasEpilogue) != 0;
}

constexpr bool isSelect(const NodeInfo &op) {
  return op.name == m_Select.info.name ||
         std::string_view(op.text).ends_with(".select");
}

/// The rewrite of a match with several roots. Their combinator defines it.
template <class Found>
struct JointRewrite;

/// Evaluates the parts of `Whole` over what a match has captured.
template <class Found, class Binding, class Whole, bool WatchesEffects>
class Evaluator {
  static constexpr const auto &plan = planOf<Whole, Binding>;
  static constexpr bool isJoint = Found::otherRoots != 0;
  static constexpr bool hasEpilogue = anyNode(Whole::syntax, needsEpilogue);

  template <class E>
  using Late = OnlyWhen<(countChildren(E::syntax, Kind::Fold) > 0),
                        LateConstants<countChildren(E::syntax, Kind::Fold)>>;

public:
  Evaluator(const Found &found, Draft &draft) : found(found), draft(draft) {}

  static constexpr Rows rows = Binding::rows;

  /// Returns whether the rule fired or, in a rehearsal, would.
  bool run(const Whole &replacement) const {
    if (!commitAs(replacement))
      return false;
    if constexpr (hasEpilogue)
      if (mlir::PatternRewriter *rewriter = draft.attempt.rewriter)
        for (auto &action : epilogue)
          action(*rewriter);
    return true;
  }

  llvm::SmallVector<mlir::Operation *> roots() const {
    if constexpr (isJoint)
      return JointRewrite<Found>::rootsOf(found);
    else
      return {draft.root};
  }

  /// For a part that changes the IR away from the root, if the rule fires.
  void afterCommit(auto action) const { epilogue.push_back(std::move(action)); }

  /// Replaces the root with what `node` gives.
  template <class E>
  bool commitAs(const E &node) const {
    using Head = typename E::HeadType;
    if constexpr (E::syntax.kind == Kind::BuildOp && isJoint) {
      return withOp(node, false, [&](OpDraft &op) {
        return JointRewrite<Found>::commit(op, found, WatchesEffects);
      });
    } else if constexpr (E::syntax.kind == Kind::BuildOp) {
      return withOp(node, true, [&](OpDraft &op) { return commit(draft, op); });
    } else if constexpr (E::syntax.kind == Kind::BuildUpdate) {
      typename Head::Update update(draft);
      addParts<void, false>(update.op, node);
      addParts<void, true>(update.op, node);
      return update.commit();
    } else if constexpr ((Head::info.flags & (DefinesName | Iterates)) ==
                         DefinesName) {
      return commitAs(enterLet(node));
    } else if constexpr (isSequence(E::syntax)) {
      return commitAs(enterSequence(node));
    } else if constexpr (requires { Head::takesRewriter; }) {
      return callWithChildren<bool>(node, [&](const auto &...arguments) {
        return commitBy(draft, [&](mlir::PatternRewriter &rewriter) {
          node.head().function(rewriter, arguments...);
        });
      });
    } else {
      return commitValues(node);
    }
  }

  template <class Head, class... Children>
  Read<Pattern<Head, Children...>>
  operator()(const Pattern<Head, Children...> &) const {
    using P = Pattern<Head, Children...>;
    if constexpr (P::syntax.kind == Kind::Root)
      return found.template read<P>();
    else if constexpr (isLetName<P>)
      return readLetName<P>();
    else
      return taken(found.template read<P>());
  }

  template <class Head, class... Children>
  typename Head::Read operator()(const Builder<Head, Children...> &node) const {
    using Result = typename Head::Read;
    if constexpr (Head::info.kind == Kind::BuildOp)
      return withOp(node, false,
                    [](OpDraft &op) { return NewOp{op.create()}; });
    else if constexpr (Head::info.kind == Kind::Fold)
      return computed(node);
    else if constexpr (requires { typename Head::Clone; })
      return cloned(node);
    else if constexpr (namesDefinedBy(Builder<Head, Children...>::syntax) == 2)
      return reduced(node);
    else if constexpr (Head::info.flags & Iterates)
      return iterate(node);
    else if constexpr (Head::info.flags & DefinesName)
      return resultOfLet(enterLet(node));
    else if constexpr (isSequence(Builder<Head, Children...>::syntax))
      return resultOfSequence(node);
    else if constexpr (requires { Head::buildsConstant; })
      return asValues(node.template child<0>(),
                      TypeOf(withTypeConverted(node.template child<1>())).type);
    else
      return callWithChildren<Result>(node, [&](const auto &...arguments) {
        return draft.declined() ? Result()
                                : node.head().evaluate(draft, arguments...);
      });
  }

  /// For where values are wanted. A captured op or constant stands for values,
  /// and those must be the converted ones. A fold becomes a constant that fits
  /// beside a value of type `like`.
  template <class E>
  auto asValues(const E &node, [[maybe_unused]] mlir::Type like = {}) const {
    if constexpr (E::syntax.kind == Kind::Fold) {
      Folded value = computed(node);
      return buildConstant(draft, spellers<m_ConstantOp.info.name>(), value,
                           like);
    } else if constexpr (standsForValues(E::syntax) && !isLetName<E>) {
      llvm::SmallVector<mlir::Value> values;
      appendValues(values, (*this)(node));
      for (mlir::Value &value : values)
        value = draft.converted(value);
      return values;
    } else {
      return (*this)(node);
    }
  }

  /// For where types are wanted, or values to take them from.
  template <class E>
  auto asTypes(const E &node) const {
    if constexpr (E::syntax.kind == Kind::Fold)
      return draft.convertedType(computed(node).type);
    else if constexpr (isCapturedType<E>)
      return draft.convertedType((*this)(node));
    else
      return asValues(node);
  }

private:
  template <class E>
  static constexpr bool isLetName =
      E::syntax.kind == Kind::Capture &&
      plan.nameOf(E::syntax.info->name) < plan.names;

  template <class E>
  static constexpr bool isCapturedType =
      E::syntax.kind == Kind::Capture && E::syntax.sort == Sort::Type;

  /// For what builds with a type. A user's function gets the one that matched.
  template <class E>
  Read<E> withTypeConverted(const E &node) const {
    if constexpr (isCapturedType<E>) {
      const mlir::Type type = asTypes(node);
      if (isA<Read<E>>(type))
        return asA<Read<E>>(type);
      draft.decline("a captured type converts to one of another class");
    }
    return (*this)(node);
  }

  /// A capture, as a replacement gets it.
  template <class T>
  T taken(T capture) const {
    if constexpr (std::is_same_v<T, mlir::Value> ||
                  std::is_same_v<T, mlir::ValueRange>) {
      return draft.converted(capture);
    } else if constexpr (requires { capture.has_value(); }) {
      return capture ? T(taken(*capture)) : capture;
    } else {
      // A function may clone it.
      if constexpr (WatchesEffects && sortOf<T> == Sort::Op)
        watchEffectsOf(capture, draft);
      return capture;
    }
  }

  template <class Result, class E>
  Result callWithChildren(const E &node, const auto &function) const {
    return node.withChildren([&](const auto &...children) {
      if constexpr (requires { E::HeadType::takesValues; })
        return InOrderCall<Result>{function, asValues(children)...}.result;
      else if constexpr (requires { E::HeadType::takesTypes; })
        return InOrderCall<Result>{function, withTypeConverted(children)...}
            .result;
      else
        return InOrderCall<Result>{function, (*this)(children)...}.result;
    });
  }

  template <class E>
  Folded computed(const E &fold) const {
    Folded value = computeFold(fold, *this);
    if (value.fault)
      draft.decline(value.fault);
    draft.wrapped |= value.wrapped;
    return value;
  }

  template <Key Meaning>
  Spellers spellers() const {
    constexpr int first = plan.prototypeOf(Meaning);
    constexpr std::size_t count = buildableRows(Binding::rows, Meaning);
    return {{draft.attempt.rule.prototypes + first, count},
            found.readsUnsigned};
  }

  /// Null if the root has no such result.
  mlir::Type typeOfResult(std::size_t index) const {
    if constexpr (isJoint)
      return JointRewrite<Found>::typeOfResult(found, index);
    return index < draft.root->getNumResults()
               ? draft.convertedTypeOf(draft.root->getResult(index))
               : nullptr;
  }

  template <class E>
  bool commitValues(const E &node) const {
    llvm::SmallVector<mlir::Value> values;
    [[maybe_unused]] std::size_t gaps = 0;
    const auto add = [&]<class Part>(const Part &part) {
      gaps += leavesOut(Part::syntax);
      if constexpr (Part::syntax.kind == Kind::Fold)
        values.push_back(asValues(part, typeOfResult(values.size())));
      else
        appendValues(values, asValues(part));
    };
    if constexpr (E::syntax.kind == Kind::BuildValues)
      node.withChildren([&](const auto &...parts) { (add(parts), ...); });
    else
      add(node);
    if constexpr (anyNode(E::syntax, leavesOut))
      if (gaps == static_cast<std::size_t>(llvm::count(values, nullptr)))
        return commit(draft, values, /*hasGaps=*/true);
    if constexpr (isJoint)
      return JointRewrite<Found>::commit(draft, values, found, WatchesEffects);
    else
      return commit(draft, values);
  }

  /// Drafts the op of `node`, and returns `use(op)`.
  template <class E>
  auto withOp(const E &node, bool replacesRoot, const auto &use) const {
    using Head = typename E::HeadType;
    using Class = typename Head::Class;
    constexpr int prototype = plan.prototypeOf(Head::info.identity);
    OpDraft op(draft, draft.attempt.rule.prototypes[prototype]);
    std::array<mlir::Region, regionsGivenTo(E::syntax)> regions;
    op.regions = regions.data();
    Late<E> late;
    node.withChildren([&](const auto &...arguments) {
      [[maybe_unused]] const std::int32_t sizes[] = {
          (addPart<Class, false>(op, arguments),
           addOperands(op.operands, late, arguments))...,
          -1};
      if constexpr (E::syntax.flags & Segmented)
        op.setSegments(sizes);
    });
    fill<E>(op.operands, late, replacesRoot);
    addParts<Class, true>(op, node);
    op.complete(replacesRoot);
    return use(op);
  }

  /// By meaning, the operands come first: their type chooses the op.
  template <class E>
    requires((E::HeadType::info.flags & ByMeaning) != 0)
  auto withOp(const E &node, bool replacesRoot, const auto &use) const {
    using Head = typename E::HeadType;
    llvm::SmallVector<mlir::Value, 3> operands;
    Late<E> late;
    node.withChildren([&](const auto &...arguments) {
      (addOperands(operands, late, arguments), ...);
    });
    fill<E>(operands, late, replacesRoot);
    const Prototype &prototype = spellers<Head::info.name>().choose(
        draft, operands.empty() ? nullptr : TypeOf(operands.back()).type);
    OpDraft op(draft, prototype);
    std::array<mlir::Region, regionsGivenTo(E::syntax)> regions;
    op.regions = regions.data();
    op.operands.append(operands);
    if constexpr (anyRowOf(rows, Head::info.name, &Row::hasCase))
      if (prototype.row().hasCase)
        setCase(op, prototype.row());
    addParts<void, false>(op, node);
    addParts<void, true>(op, node);
    if constexpr (constexpr bool skips = isSelect(Head::info);
                  Head::yield != Yield::Unknown)
      inferType<anyRowOf(rows, Head::info.name, &Row::broadcasts)>(
          op, Head::yield, prototype.row(),
          llvm::ArrayRef(operands).drop_front(skips && !operands.empty()));
    if constexpr (anyRowOf(rows, Head::info.name, &Row::extraOperands))
      appendZeros(op, prototype.row(), spellers<m_ConstantOp.info.name>());
    op.complete(replacesRoot);
    return use(op);
  }

  /// Returns how many operands `argument` gave, or -1 for a part.
  template <class E>
  std::int32_t addOperands(llvm::SmallVectorImpl<mlir::Value> &operands,
                           [[maybe_unused]] auto &late,
                           [[maybe_unused]] const E &argument) const {
    const std::size_t before = operands.size();
    if constexpr (E::syntax.kind == Kind::BuildPart)
      return -1;
    else if constexpr (E::syntax.kind == Kind::Fold)
      late.add(operands, [&] { return computed(argument); });
    else
      appendValues(operands, asValues(argument));
    return static_cast<std::int32_t>(operands.size() - before);
  }

  template <class E>
  void fill([[maybe_unused]] llvm::MutableArrayRef<mlir::Value> operands,
            [[maybe_unused]] Late<E> &late,
            [[maybe_unused]] bool replacesRoot) const {
    if constexpr (constexpr bool skips = isSelect(*E::syntax.info);
                  !std::is_empty_v<Late<E>>)
      late.fill(draft, spellers<m_ConstantOp.info.name>(), *E::syntax.info,
                skips, operands, replacesRoot ? typeOfResult(0) : nullptr);
  }

  /// A part that `runsLast` has seen all that the other arguments do.
  template <class Class, bool Last, class E>
  void addPart([[maybe_unused]] OpDraft &op,
               [[maybe_unused]] const E &argument) const {
    using Head = typename E::HeadType;
    if constexpr (E::syntax.kind == Kind::BuildPart &&
                  Last == requires { Head::runsLast; })
      argument.withChildren([&](const auto &...children) {
        Head::template addTo<Class>(op, *this, children...);
      });
  }

  template <class Class, bool Last, class E>
  void addParts([[maybe_unused]] OpDraft &op,
                [[maybe_unused]] const E &node) const {
    if constexpr (countChildren(E::syntax, Kind::BuildPart) > 0)
      node.withChildren([&](const auto &...arguments) {
        (addPart<Class, Last>(op, arguments), ...);
      });
  }

  template <class E>
  llvm::SmallVector<mlir::Value> iterate(const E &node) const {
    using Item = typename E::template Child<0>;
    llvm::SmallVector<mlir::Value> items, values;
    appendValues(items, asValues(node.template child<1>()));
    draft.checkUsable(items);
    for (std::size_t i = 0; i < items.size() && !draft.declined(); ++i) {
      names[plan.nameOf(Item::syntax.info->name)].value = items[i];
      E::HeadType::visit(values, items[i], *this, node.template child<2>());
    }
    return values;
  }

  template <class E>
  mlir::Value reduced(const E &node) const {
    Named &total = names[plan.nameOf(E::syntax[0].info->name)];
    llvm::SmallVector<mlir::Value> items;
    appendValues(items, asValues(node.template child<2>()));
    draft.checkUsable(items);
    if (items.empty())
      draft.decline("b_Reduce has no value to start from");
    total.value = items.empty() ? nullptr : items.front();
    for (std::size_t i = 1; i < items.size() && !draft.declined(); ++i) {
      names[plan.nameOf(E::syntax[1].info->name)].value = items[i];
      llvm::SmallVector<mlir::Value, 1> step;
      appendValues(step,
                   asValues(node.template child<3>(), items[i].getType()));
      total.value = step.size() == 1 ? step.front() : nullptr;
      draft.checkUsable(total.value);
    }
    return total.value;
  }

  template <class E>
  NewOp cloned(const E &node) const {
    typename E::HeadType::Clone clone(draft,
                                      opOf((*this)(node.template child<0>())));
    addParts<void, false>(clone.op, node);
    addParts<void, true>(clone.op, node);
    return {clone.create()};
  }

  template <class E>
  auto resultOfLet(const E &last) const {
    if constexpr (E::syntax.kind == Kind::Fold)
      return asValues(last);
    else
      return (*this)(last);
  }

  template <class E>
  auto resultOfSequence(const E &sequence) const {
    const llvm::SaveAndRestore outer(draft.place);
    return resultOfLet(enterSequence(sequence));
  }

  /// Evaluates all but the last of its children, and returns that.
  template <class E>
  decltype(auto) enterSequence(const E &sequence) const {
    using Head = typename E::HeadType;
    if constexpr (requires { Head::enter(draft, mlir::Value()); })
      Head::enter(draft, (*this)(sequence.template child<0>()));
    else
      evaluateEach<0>(sequence);
    return sequence.template child<E::syntax.arity - 1>();
  }

  /// The children from `First` on, but for the last.
  template <std::size_t First, class E>
  void evaluateEach([[maybe_unused]] const E &node) const {
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      ((*this)(node.template child<First + I>()), ...);
    }(std::make_index_sequence<E::syntax.arity - First - 1>());
  }

  /// Evaluates a `b_Let` up to its last statement, and returns that.
  template <class E>
  decltype(auto) enterLet(const E &let) const {
    using NewName = typename E::template Child<0>;
    Named &named = names[plan.nameOf(NewName::syntax.info->name)];
    if constexpr (NewName::syntax.sort == Sort::Op) {
      named.op = opOf((*this)(let.template child<1>()));
      if (!named.op || !isA<Read<NewName>>(named.op))
        draft.decline("b_Let names no op, or one of another class");
    } else if constexpr (NewName::syntax.sort == Sort::Values) {
      llvm::SmallVector<mlir::Value, 0> values;
      appendValues(values, asValues(let.template child<1>()));
      named.values = std::move(values);
    } else {
      llvm::SmallVector<mlir::Value> values;
      appendValues(values, asValues(let.template child<1>()));
      named.value = values.size() == 1 ? values.front() : nullptr;
      if (!named.value || !isA<Read<NewName>>(named.value))
        draft.decline("b_Let names no value, several, or one of another type");
    }
    evaluateEach<2>(let);
    return let.template child<E::syntax.arity - 1>();
  }

  template <class P>
  Read<P> readLetName() const {
    const Named &named = names[plan.nameOf(P::syntax.info->name)];
    if (draft.declined())
      return {};
    if constexpr (P::syntax.sort == Sort::Op)
      return asA<Read<P>>(named.op);
    else if constexpr (P::syntax.sort == Sort::Values)
      return named.values;
    else
      return asA<Read<P>>(named.value);
  }

  static mlir::Operation *opOf(NewOp built) { return built.op; }
  static mlir::Operation *opOf(mlir::Operation *op) { return op; }

  /// What a `b_Let` has built.
  struct Named {
    mlir::Operation *op = nullptr;
    mlir::Value value;
    llvm::SmallVector<mlir::Value, 0> values;
  };

  const Found &found;
  Draft &draft;
  mutable std::array<Named, plan.names> names;
  using Action = llvm::unique_function<void(mlir::PatternRewriter &)>;
  [[no_unique_address]] mutable OnlyWhen<hasEpilogue,
                                         llvm::SmallVector<Action, 1>> epilogue;
};

} // namespace dagmatch::detail
